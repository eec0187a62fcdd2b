/** Internal: keeps the current version of each blacklist and table, wherever it comes from. */
@NullMarked
package dev.clicksieve.application.reference;

import org.jspecify.annotations.NullMarked;
