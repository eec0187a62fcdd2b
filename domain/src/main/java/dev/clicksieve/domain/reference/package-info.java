/** What blacklists and tables have in common: content that comes from somewhere, in versions. */
@NullMarked
package dev.clicksieve.domain.reference;

import org.jspecify.annotations.NullMarked;
