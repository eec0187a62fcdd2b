package dev.clicksieve.acceptance.bad.adapters.other;

import dev.clicksieve.acceptance.bad.adapters.one.KnowsTheLauncher;

/** Points sideways. */
public record KnowsAnAdapter(KnowsTheLauncher neighbour) {}
