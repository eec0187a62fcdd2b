package dev.clicksieve.application.cycle;

import java.util.List;
import java.util.Map;

/**
 * A batch that has been planned, and is to be given to {@link BatchLoop#run} or {@link BatchLoop#drop}.
 *
 * @param references the handles on the lists and tables, in the order in which a line needs them
 */
public record Batch<H>(PartProcessor processor, List<Part> parts, Map<String, H> references) {}
