package dev.clicksieve.adapters.file;

import java.util.List;
import java.util.Map;

/**
 * What one commit put into an output folder, and how it moved the source's marks. It is stored as JSON in the output
 * folder, so that it outlives a store that loses the commit.
 */
record Manifest(String id, Map<String, String> marks, List<OutputFile> files) {}
