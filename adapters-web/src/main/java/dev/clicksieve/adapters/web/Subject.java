package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.lines.WrittenLines;
import java.util.Optional;

/**
 * What a page is about: one version of a pipeline file.
 *
 * @param output is empty if the pipeline writes no lines
 */
public record Subject(Job job, PastedLine.Reader lines, Optional<WrittenLines> output) {}
