/** Limits and bans. Tasks gather {@link dev.clicksieve.domain.limit.Claims}, and one {@link dev.clicksieve.domain.limit.Referee} rules on them in log order. */
@NullMarked
package dev.clicksieve.domain.limit;

import org.jspecify.annotations.NullMarked;
