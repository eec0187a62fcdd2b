package dev.clicksieve.acceptance.bad.engine;

import dev.clicksieve.acceptance.bad.storage.KnowsTheEngine;

/** Breaks the rule that the engine knows only the domain and its port. */
public record KnowsTheStorage(KnowsTheEngine storage) {}
