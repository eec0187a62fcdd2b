package dev.clicksieve.acceptance.bad.storage;

import dev.clicksieve.acceptance.bad.engine.KnowsTheStorage;

/** Breaks the rule that the storage knows no engine. */
public record KnowsTheEngine(KnowsTheStorage engine) {}
