package dev.clicksieve.acceptance.bad.adapters.one;

import dev.clicksieve.acceptance.bad.launcher.Wiring;

/** Points outwards. */
public record KnowsTheLauncher(Wiring wiring) {}
