/** One class for each command. */
@NullMarked
package dev.clicksieve.launcher.command;

import org.jspecify.annotations.NullMarked;
