/** What must be true of some lines for a pipeline's rules to be working, and the notices for those that are not. */
@NullMarked
package dev.clicksieve.domain.expectation;

import org.jspecify.annotations.NullMarked;
