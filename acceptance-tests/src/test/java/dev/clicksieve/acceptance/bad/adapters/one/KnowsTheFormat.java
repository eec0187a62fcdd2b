package dev.clicksieve.acceptance.bad.adapters.one;

import dev.clicksieve.acceptance.bad.storage.KnowsTheEngine;

/** Breaks the rule that no adapter knows the stored format. */
public record KnowsTheFormat(KnowsTheEngine storage) {}
