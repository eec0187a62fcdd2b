/** Several sources as one, and a source that starts at its present end. */
@NullMarked
package dev.clicksieve.application.source;

import org.jspecify.annotations.NullMarked;
