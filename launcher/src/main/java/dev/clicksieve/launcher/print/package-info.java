/** Results and progress, for terminals, spreadsheets and programs. */
@NullMarked
package dev.clicksieve.launcher.print;

import org.jspecify.annotations.NullMarked;
