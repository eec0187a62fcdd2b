package dev.clicksieve.application.text;

import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import io.vavr.control.Either;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@link Selection} as a user types it, for a command or a URL, whose parameters have the same names. Each part is empty text if it was not given. */
public record SelectionText(
        String top,
        String per,
        String last,
        String from,
        String to,
        boolean total,
        String sort,
        List<String> where,
        List<String> by,
        List<String> having,
        boolean ascending,
        String search) {
    /** Takes the rows as they are stored, with the highest first. */
    public SelectionText(
            String top,
            String per,
            String last,
            String from,
            String to,
            boolean total,
            String sort,
            List<String> where) {
        this(top, per, last, from, to, total, sort, where, List.of(), List.of(), false, "");
    }

    /** Returns the selection, or says what is wrong with the text. */
    public Either<String, Selection> toSelection(Count count, ZoneId zone, Instant now) {
        Windowing windowing = count.windowing(zone);
        TimeReader times = TimeReader.ofAnySpelling(windowing.windows().zone());
        Optional<String> badTest = having.stream()
                .filter(test -> Selection.Having.parse(test).isEmpty())
                .findFirst();
        if (!top.matches("|[1-9]\\d{0,8}")) {
            return Either.left("top must be a number from 1");
        } else if (!per.isEmpty() && top.isEmpty()) {
            return Either.left("per goes with top");
        } else if (!where.stream().allMatch(filter -> filter.contains("="))) {
            return Either.left("where is FIELD=VALUE");
        } else if (badTest.isPresent()) {
            return Either.left(
                    "having is a measure, one of < <= = >= >, and a number without commas, such as 'ctr>0.2', not "
                            + SafeText.quoted(badTest.get()));
        } else if (!count.isWindowed() && !(last + from + to).isEmpty()) {
            return Either.left("count " + count.name() + " has no windows to choose from");
        } else if (!last.isEmpty() && (Durations.parse(last).isEmpty() || !(from + to).isEmpty())) {
            return Either.left("last is a span such as 1h, and does not go with from or to");
        } else if (Stream.of(from, to)
                .anyMatch(time -> !time.isEmpty() && times.read(time).isEmpty())) {
            return Either.left("from and to are times such as 2024-01-31 or 2024-01-31T15:00");
        }
        Optional<TimeSpan> latest = Durations.parse(last)
                .map(span -> TimeSpan.ofMillis(now.minus(span).toEpochMilli(), now.toEpochMilli()))
                .map(windowing::windowTimesOf);
        Optional<Instant> start =
                latest.map(span -> Instant.ofEpochSecond(span.from())).or(() -> times.read(from));
        Optional<Instant> end =
                latest.map(span -> Instant.ofEpochSecond(span.to())).or(() -> times.read(to));
        if (start.isPresent() && end.isPresent() && !start.get().isBefore(end.get())) {
            return Either.left("from must be before to");
        }
        Selection selection = new Selection(
                start,
                end,
                top.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(top),
                per,
                total,
                sort,
                ascending,
                List.of(),
                by.stream().map(String::strip).toList(),
                having.stream()
                        .flatMap(test -> Selection.Having.parse(test).stream())
                        .toList(),
                search);
        for (String filter : where) {
            selection = selection.where(
                    filter.substring(0, filter.indexOf('=')).strip(), filter.substring(filter.indexOf('=') + 1));
        }
        // A span up to the present never ends with a window, so last stands for the windows that it touches.
        Optional<String> cut = selection
                .widerRangeOfTotal(count, zone)
                .filter(unused -> last.isEmpty())
                .map(whole -> "the range cuts through a window of count " + count.name() + ", which is "
                        + Durations.format(count.window())
                        + " long, so the total would be of more than was asked; the range that fits is " + whole);
        return selection
                .errorFor(count)
                .or(() -> cut)
                .map(Either::<String, Selection>left)
                .orElse(Either.right(selection));
    }
}
