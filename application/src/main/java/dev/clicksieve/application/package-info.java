/** What a run is made of. */
@NullMarked
package dev.clicksieve.application;

import org.jspecify.annotations.NullMarked;
