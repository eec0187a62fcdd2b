/** Addresses, URLs and user agents. */
@NullMarked
package dev.clicksieve.domain.web;

import org.jspecify.annotations.NullMarked;
