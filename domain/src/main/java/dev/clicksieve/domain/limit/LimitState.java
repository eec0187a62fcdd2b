package dev.clicksieve.domain.limit;

import java.util.List;

/** What one limit remembers about one click: the usage of its key, and the bans on its value of the ban's field. */
public record LimitState(Usage usage, List<BanSpan> bans) {
    public static final LimitState NONE = new LimitState(Usage.NONE, List.of());
}
