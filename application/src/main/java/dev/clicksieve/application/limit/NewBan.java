package dev.clicksieve.application.limit;

import dev.clicksieve.domain.limit.BanSpan;
import java.io.Serializable;

/** A ban that a batch has started, under the name of its limit. */
public record NewBan(String limit, String value, BanSpan span) implements Serializable {}
