package dev.clicksieve.application.cycle;

import java.util.List;
import java.util.Map;

/**
 * What an engine is to run. For a pipeline with limits it gathers each part's {@link Task#claims} for {@link Cycle#rule}.
 * Then it merges each part's {@link Task#outcome} for {@link Cycle#commit}. On any failure it calls {@link Cycle#drop}.
 *
 * @param references the engine's handles on the lists and tables, in the order in which the stages use them
 */
public record Batch<H>(Task task, List<Part> parts, Map<String, H> references) {}
