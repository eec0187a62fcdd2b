package dev.clicksieve.engine.part;

import dev.clicksieve.engine.page.Selection;

/**
 * The rows of one page after the stages before the limits.
 *
 * @param timed those that have passed the pipeline's conditions and have a time
 * @param passed those of them that no list or join has blocked or held
 */
record Screened(Selection timed, Selection passed) {}
