/** Joins: which partner a line gets, and when it stops waiting for one. It uses {@code click}, {@code condition}, {@code limit} and {@code text}. */
@NullMarked
package dev.clicksieve.domain.join;

import org.jspecify.annotations.NullMarked;
