/**
 * Runs the rules over the lines of one part of a batch. The plain evaluator is here, and the engine has a faster one.
 */
@NullMarked
package dev.clicksieve.application.evaluation;

import org.jspecify.annotations.NullMarked;
