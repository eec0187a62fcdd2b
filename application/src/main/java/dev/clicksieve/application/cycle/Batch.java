package dev.clicksieve.application.cycle;

import java.util.List;
import java.util.Map;

/**
 * What an engine is to run. For a pipeline with limits it gathers each part's {@link PartProcessor#claims} for {@link BatchLoop#rule}.
 * Then it merges each part's {@link PartProcessor#outcome} for {@link BatchLoop#commit}. On any failure it calls {@link BatchLoop#drop}.
 *
 * @param references the engine's handles on the lists and tables, in the order in which the stages use them
 */
public record Batch<H>(PartProcessor processor, List<Part> parts, Map<String, H> references) {}
