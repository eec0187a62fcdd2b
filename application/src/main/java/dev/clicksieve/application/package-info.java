/** The settings of a run. */
@NullMarked
package dev.clicksieve.application;

import org.jspecify.annotations.NullMarked;
