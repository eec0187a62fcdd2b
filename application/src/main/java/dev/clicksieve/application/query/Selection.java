package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which rows of a count to read. Start with {@link #ALL}. A window is chosen if any of it lies in the range.
 *
 * @param to exclusive; if a count's zone is a field, the range means the dates that it has in the pipeline's zone
 * @param top how many rows to keep of each window, and of each value of {@code per} if that is not empty
 * @param isTotal whether the chosen windows are added up
 * @param sort the measure whose highest values come first, or empty text for the clicks
 * @param isAscending whether the lowest values come first instead
 * @param by the fields by which the rows are added up, or none for all the count's own
 * @param having what the numbers of a row must pass, once it is added up
 * @param search text that one of a row's values must hold, in any case, or empty text
 * @param where a row must have, in each field that is named here, one of the values that are named for it
 */
@Api
public record Selection(
        Optional<Instant> from,
        Optional<Instant> to,
        int top,
        String per,
        boolean isTotal,
        String sort,
        boolean isAscending,
        List<Filter> where,
        List<String> by,
        List<Having> having,
        String search) {
    public static final Selection ALL = new Selection(
            Optional.empty(),
            Optional.empty(),
            Integer.MAX_VALUE,
            "",
            false,
            "",
            false,
            List.of(),
            List.of(),
            List.of(),
            "");

    /** A value of a {@code by} field. */
    public record Filter(String field, String value) {}

    /** A test of one of a row's numbers. A ratio over zero fails every test. */
    public record Having(String column, Comparison comparison, BigDecimal bound) {
        private static final Pattern TEXT = Pattern.compile("([^<=>]+)(<=|>=|[<=>])(.+)");

        /** Reads text such as {@code ctr>0.2}. */
        public static Optional<Having> parse(String text) {
            Matcher parts = TEXT.matcher(text);
            if (!parts.matches()) {
                return Optional.empty();
            }
            Comparison comparison = Stream.of(Comparison.values())
                    .filter(one -> one.sign.equals(parts.group(2)))
                    .findFirst()
                    .orElseThrow();
            return DecimalMark.POINT
                    .parse(parts.group(3).strip())
                    .map(bound -> new Having(parts.group(1).strip(), comparison, bound));
        }

        public boolean holdsFor(Row row) {
            return row.valueOf(column)
                    .filter(value -> comparison.holds(value.compareTo(bound)))
                    .isPresent();
        }
    }

    /** How a number must compare with a bound. */
    public enum Comparison {
        LESS("<"),
        AT_MOST("<="),
        EQUAL("="),
        AT_LEAST(">="),
        MORE(">");

        private final String sign;

        Comparison(String sign) {
            this.sign = sign;
        }

        private boolean holds(int order) {
            return sign.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        }
    }

    public Selection top(int rows) {
        return top(rows, "");
    }

    public Selection top(int rows, String perField) {
        return new Selection(from, to, rows, perField, isTotal, sort, isAscending, where, by, having, search);
    }

    public Selection total() {
        return new Selection(from, to, top, per, true, sort, isAscending, where, by, having, search);
    }

    /** Ranks the rows by a measure, or by {@code sum} or {@code distinct}. */
    public Selection sortedBy(String measure) {
        return new Selection(from, to, top, per, isTotal, measure, isAscending, where, by, having, search);
    }

    public Selection where(String field, String value) {
        List<Filter> all = new ArrayList<>(where);
        all.add(new Filter(field, FieldValues.normalize(value)));
        return new Selection(from, to, top, per, isTotal, sort, isAscending, List.copyOf(all), by, having, search);
    }

    public Selection ascending() {
        return new Selection(from, to, top, per, isTotal, sort, true, where, by, having, search);
    }

    /** Adds the rows up by some of the count's fields. Distinct values are merged, and ratios worked out anew. */
    public Selection by(String... fields) {
        return new Selection(from, to, top, per, isTotal, sort, isAscending, where, List.of(fields), having, search);
    }

    public Selection having(Having test) {
        return new Selection(
                from,
                to,
                top,
                per,
                isTotal,
                sort,
                isAscending,
                where,
                by,
                Stream.concat(having.stream(), Stream.of(test)).toList(),
                search);
    }

    /** Keeps the rows of which a value holds this text, in any case. */
    public Selection searching(String text) {
        return new Selection(from, to, top, per, isTotal, sort, isAscending, where, by, having, text);
    }

    /** Whether it has no filter and no search. */
    public boolean takesEveryKey() {
        return where.isEmpty() && search.isEmpty();
    }

    /** A count as the chosen rows have it. The selection must have no {@link #errorFor} it. */
    public Count shown(Count count) {
        return by.isEmpty()
                ? count
                : count.by(by.stream()
                        .map(field -> count.by().get(Case.indexOf(count.by(), field)))
                        .distinct()
                        .toList());
    }

    /** Says why a count cannot be read in this way, if it cannot. */
    public Optional<String> errorFor(Count count) {
        Optional<String> unknown = Stream.concat(
                        Stream.of(sort).filter(name -> !name.isEmpty()),
                        having.stream().map(Having::column))
                .filter(name -> !Row.columnsOf(count).contains(name))
                .findFirst();
        if (unknown.isPresent()) {
            return Optional.of(
                    "the count " + SafeText.quoted(count.name()) + " has no measure " + SafeText.quoted(unknown.get())
                            + "; its measures are: " + String.join(", ", Row.columnsOf(count)));
        }
        return Stream.of(
                        where.stream().map(Filter::field),
                        by.stream(),
                        Stream.of(per).filter(field -> !field.isEmpty()))
                .flatMap(fields -> fields)
                .filter(field -> Case.indexOf(count.by(), field) < 0)
                .findFirst()
                .map(field -> "the count " + SafeText.quoted(count.name()) + " is not by " + SafeText.quoted(field)
                        + "; its fields are: " + String.join(", ", count.by()))
                .or(() -> Optional.of("rows that are added up by " + String.join(" and ", by) + " have no "
                                + SafeText.quoted(per) + " for per")
                        .filter(unused -> !per.isEmpty() && !by.isEmpty() && Case.indexOf(by, per) < 0));
    }

    /** The whole windows of a count that the range touches, whether or not they exist. */
    public TimeSpan spanOf(Count count, ZoneId zone) {
        long start = from.map(Instant::getEpochSecond).orElse(Long.MIN_VALUE);
        long end = to.map(time -> time.plusMillis(999).getEpochSecond()).orElse(Long.MAX_VALUE);
        return count.isWindowed() ? count.windowing(zone).windows().around(new TimeSpan(start, end)) : TimeSpan.ALL;
    }

    /** If this is a total whose range cuts through a window, returns the options that name what it is really of. */
    public Optional<String> widerRangeOfTotal(Count count, ZoneId zone) {
        if (!isTotal || !count.isWindowed()) {
            return Optional.empty();
        }
        TimeSpan whole = spanOf(count, zone);
        boolean fits = from.stream().allMatch(start -> start.equals(Instant.ofEpochSecond(whole.from())))
                && to.stream().allMatch(end -> end.equals(Instant.ofEpochSecond(whole.to())));
        return fits ? Optional.empty() : Optional.of(count.windowing(zone).optionsFor(whole));
    }

    /** For each of a count's fields in turn, the values that {@link #where} names. None stands for any. */
    public List<Set<String>> valuesFor(Count count) {
        return IntStream.range(0, count.by().size())
                .mapToObj(field -> where.stream()
                        .filter(filter -> Case.indexOf(count.by(), filter.field()) == field)
                        .map(Filter::value)
                        .collect(Collectors.toSet()))
                .toList();
    }

    /** Prepares the test of {@link #where} and {@link #search} on the values of a count's key. */
    public Predicate<List<String>> filterFor(Count count) {
        List<Set<String>> wanted = valuesFor(count);
        Predicate<List<String>> isNamed = key -> IntStream.range(0, wanted.size())
                .allMatch(field ->
                        wanted.get(field).isEmpty() || wanted.get(field).contains(key.get(field)));
        String folded = Case.fold(FieldValues.normalize(search));
        List<Integer> searched =
                shown(count).by().stream().map(count.by()::indexOf).toList();
        return folded.isEmpty()
                ? isNamed
                : isNamed.and(key -> searched.stream()
                        .anyMatch(field -> Case.fold(key.get(field)).contains(folded)));
    }
}
