package dev.clicksieve.adapters.web;

import dev.clicksieve.application.query.Closings;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowChange;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.application.text.StatementText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The questions about a count. Each is one that {@code show} could be asked, and is checked in the same way. */
final class CountQuestions {

    /** Values are cut at this length, so that no answer grows with what users send. */
    static final int LONGEST_VALUE = 2000;

    private static final int SERIES = 5;
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_STATEMENTS = 36;
    private static final int MOST_UNBILLED = 10;

    private CountQuestions() {}

    /** A count, and which of its rows are wanted. */
    record Asked(Count count, ZoneId zone, SelectionText text) {

        /** Refuses a selection that the count does not allow. */
        Asked {
            text.toSelection(count, zone, Instant.now()).getOrElseThrow(error -> new BadRequest(error));
        }

        Selection at(Instant now) {
            return text.toSelection(count, zone, now).get();
        }

        /** The page writes every time in the pipeline's zone, and so shows what the count's own clocks do. */
        TimeSpan asRange(TimeSpan windowTimes) {
            return count.windowing(zone).rangeOf(windowTimes);
        }
    }

    /** The rows themselves. The answer has none if they are too many. */
    record Rows(Asked asked) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            Selection selection = asked.at(now);
            List<Row> rows = results.rows(
                    asked.count.name(),
                    selection.top(Math.min(selection.top(), MOST_ROWS + 1), selection.per()),
                    MOST_ROWS + 1);
            Closings closings = results.statements(asked.count.name()).closingsOf(selection);
            return rows.size() > MOST_ROWS
                    ? Map.of(
                            "error",
                            "there are more than " + SafeText.number(MOST_ROWS)
                                    + " rows; narrow them with top, where, last, from or to, or ask for format=csv")
                    : Map.of(
                            "rows",
                            rows.stream().map(row -> json(row, closings)).toList());
        }
    }

    /** What a count's card shows. The top rows for each value of a field have only one page. */
    record Card(Asked asked, int page) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            Selection selection = asked.at(now);
            boolean isPaged = selection.per().isEmpty();
            int rows = Math.min(selection.top(), Summary.MOST_ROWS);
            int skipped = isPaged ? (page - 1) * rows : 0;
            Summary summary =
                    results.summary(asked.count.name(), isPaged ? selection.top(rows) : selection, SERIES, skipped);
            Windowing windowing = asked.count.windowing(asked.zone);
            return Json.object(
                    "span", TimeRange.json(asked.asRange(summary.span())),
                    "period",
                            Json.object(
                                    "from",
                                            Optional.of(summary.span())
                                                    .filter(TimeSpan::hasStart)
                                                    .map(span -> windowing.textOf(span.from())),
                                    "to",
                                            Optional.of(summary.span())
                                                    .filter(TimeSpan::hasEnd)
                                                    .map(span -> windowing.textOf(span.to()))),
                    "skipped", skipped,
                    "keys", summary.keys(),
                    "clicks", summary.total().clicks(),
                    "total", summary.total().json(),
                    "top", summary.top().stream().map(CountQuestions::json).toList(),
                    "trend", asked.count.isWindowed() ? trendOf(summary) : Optional.empty(),
                    "billing", asked.count.isWindowed() ? billingOf(results, now) : Optional.empty());
        }

        /** It lists the latest statements whatever the view is, and the differences of the view alone. */
        private Optional<Map<String, Object>> billingOf(Results results, Instant now) {
            Statements statements = results.statements(asked.count.name());
            List<Statement> all = statements.list();
            if (all.isEmpty()) {
                return Optional.empty();
            }
            Closings closings = statements.closingsOf(asked.at(now));
            return Optional.of(Json.object(
                    "statements",
                            all.subList(Math.max(0, all.size() - MOST_STATEMENTS), all.size()).stream()
                                    .map(StatementText::entryOf)
                                    .toList(),
                    "closed_by",
                            closings.statements().stream()
                                    .map(Statement::number)
                                    .toList(),
                    "differing", closings.pending().size(),
                    "unbilled",
                            closings.pending().values().stream()
                                    .limit(MOST_UNBILLED)
                                    .map(CountQuestions::json)
                                    .toList()));
        }

        private Map<String, Object> trendOf(Summary summary) {
            List<Summary.Point> points = summary.trend();
            Windows windows = asked.count.windowing(asked.zone).windows();
            return Json.object(
                    "windows",
                            points.stream()
                                    .map(point -> asked.asRange(point.span()).from())
                                    .toList(),
                    "ends",
                            points.stream()
                                    .map(point -> asked.asRange(point.span()).to())
                                    .toList(),
                    "divisible",
                            points.stream()
                                    .map(point -> windows.after(point.span().from())
                                            < point.span().to())
                                    .toList(),
                    "totals", valuesOf(points, Summary.Point::total),
                    "series",
                            IntStream.range(0, Math.min(SERIES, summary.top().size()))
                                    .mapToObj(row -> valuesOf(
                                            points, point -> point.ofTop().get(row)))
                                    .toList());
        }

        private List<?> valuesOf(List<Summary.Point> points, Function<Summary.Point, Row> row) {
            return points.stream()
                    .map(row)
                    .map(each -> each.jsonOf(asked.text.sort()))
                    .toList();
        }
    }

    /** The leading keys of a chosen window, and those that differ most from the window before. */
    record Chosen(Asked asked) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            List<Row> top = results.rows(asked.count.name(), asked.at(now));
            List<RowChange> changes = results.changes(asked.count.name(), asked.at(now));
            return Json.object(
                    "top", top.stream().map(CountQuestions::json).toList(),
                    "changes", changes.stream().map(this::changeOf).toList());
        }

        private Map<String, Object> changeOf(RowChange change) {
            Row before = change.before().orElseThrow();
            Row after = change.after().orElseThrow();
            BigDecimal difference = after.valueOf(asked.text.sort())
                    .orElse(BigDecimal.ZERO)
                    .subtract(before.valueOf(asked.text.sort()).orElse(BigDecimal.ZERO));
            return Json.object("before", json(before), "after", json(after), "change", difference.toPlainString());
        }
    }

    private static Map<String, Object> json(Row row) {
        return json(row, Closings.NONE);
    }

    private static Map<String, Object> json(Row row, Closings closings) {
        Map<String, String> key = new LinkedHashMap<>(row.key());
        key.replaceAll((field, value) -> SafeText.excerpt(value, LONGEST_VALUE));
        Map<String, Object> json = closings.jsonOf(row);
        json.putAll(key.equals(row.key()) ? Map.of() : Map.of("key", key, "cut", true));
        return json;
    }
}
