/** What joins store beside their partners: how far each has come, and the lines that wait. It uses {@code commit}, {@code definitions}, {@code hashes}, {@code history}, {@code ledger} and {@code state}. */
@NullMarked
package dev.clicksieve.storage.join;

import org.jspecify.annotations.NullMarked;
