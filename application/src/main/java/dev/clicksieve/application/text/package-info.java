/** Questions as users type them, and answers as CSV, for the commands and the page alike. It touches only {@code query}. */
@NullMarked
package dev.clicksieve.application.text;

import org.jspecify.annotations.NullMarked;
