package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An access log whose layout the user has given. A line must have all of the layout's literal text, and nothing after it.
 *
 * @param start the literal text before the first variable
 */
public record LayoutSyntax(String start, List<LogVariable> variables) implements Fixed.Syntax {
    private static final List<String> PARTS_OF_A_REQUEST = List.of("method", "path", "protocol");

    /**
     * Where a field's value comes from.
     *
     * @param part is 0, 1 or 2 for the method, path or protocol of a request, or -1 for the variable's whole value
     */
    public record Source(int variable, int part) {}

    List<String> fields() {
        return List.copyOf(sources().keySet());
    }

    public List<Source> sourcesOf(List<String> wanted) {
        List<Source> all = List.copyOf(sources().values());
        return wanted.stream()
                .map(name -> all.get(Case.indexOf(fields(), name)))
                .toList();
    }

    @Override
    public LineParser parser(List<String> fields, List<String> wanted) {
        List<Source> sources = sourcesOf(wanted);
        List<ValueShape> shapes = variables.stream().map(LogVariable::shape).toList();
        return line -> Optional.of(split(line, shapes)
                .bimap(
                        cause -> new Rejection(
                                Reason.MALFORMED, cause + "; compare the format's layout with the server's"),
                        values -> {
                            List<String> selected = new ArrayList<>(sources.size());
                            sources.forEach(source -> selected.add(valueOf(source, values)));
                            return selected;
                        }));
    }

    @Override
    public Optional<String> timeField() {
        return Optional.of("time").filter(sources()::containsKey);
    }

    /** A usual name goes to the first variable that gives it, and any later one keeps its own name. */
    private Map<String, Source> sources() {
        Map<String, Source> sources = new LinkedHashMap<>();
        for (int i = 0; i < variables.size(); i++) {
            LogVariable variable = variables.get(i);
            if (variable.shape() == ValueShape.REQUEST) {
                for (String part : PARTS_OF_A_REQUEST) {
                    sources.putIfAbsent(part, new Source(i, PARTS_OF_A_REQUEST.indexOf(part)));
                }
            } else {
                sources.putIfAbsent(
                        sources.containsKey(variable.usualName()) ? variable.name() : variable.usualName(),
                        new Source(i, -1));
            }
        }
        // Debian's Apache logs the size with %O, and some layouts log only the path without its query.
        Optional.ofNullable(sources.get("bytes_sent")).ifPresent(source -> sources.putIfAbsent("bytes", source));
        Optional.ofNullable(sources.get("uri")).ifPresent(source -> sources.putIfAbsent("path", source));
        return sources;
    }

    private static String valueOf(Source source, List<String> values) {
        String whole = values.get(source.variable());
        return FieldValues.normalize(AccessLogValues.unescape(
                source.part() < 0 ? whole : AccessLogValues.splitRequest(whole).get(source.part())));
    }

    private Either<String, List<String>> split(String line, List<ValueShape> shapes) {
        if (!line.startsWith(start)) {
            return Either.left("does not start with " + SafeText.quoted(start));
        }
        List<String> values = new ArrayList<>(variables.size());
        int at = start.length();
        for (int i = 0; i < variables.size(); i++) {
            LogVariable variable = variables.get(i);
            int end = variable.after().isEmpty() && i == variables.size() - 1
                    ? line.length()
                    : endOf(variable, shapes.get(i), line, at);
            if (end < 0 || !line.startsWith(variable.after(), end)) {
                return Either.left("has no " + SafeText.quoted(variable.after().isEmpty() ? "/" : variable.after())
                        + " after " + variable.name());
            }
            values.add(FieldValues.trim(line.substring(at, end)));
            if (!shapes.get(i).fits(values.get(i))) {
                return Either.left("has " + SafeText.quoted(values.get(i)) + " for " + variable.name()
                        + ", which is not " + shapes.get(i).description);
            }
            at = end + variable.after().length();
        }
        return FieldValues.skipSpaces(line, at) == line.length()
                ? Either.right(values)
                : Either.left("goes on with " + SafeText.quoted(line.substring(at)) + " after the last variable");
    }

    /** Returns -1 if the text that follows the variable is missing. */
    private static int endOf(LogVariable variable, ValueShape shape, String line, int from) {
        String after = variable.after();
        if (after.startsWith("\"")) {
            return AccessLogValues.closingQuote(line, from);
        } else if (after.isEmpty()) {
            return line.indexOf('/', from);
        }
        int past = from;
        for (int spaces = 0; spaces < variable.spaces() && after.startsWith(" "); spaces++) {
            past = Math.max(past, line.indexOf(' ', past) + 1);
        }
        int end = line.indexOf(after, past);
        while (end > from && shape == ValueShape.LIST && isInsideAList(line, end, after)) {
            end = line.indexOf(after, end + 1);
        }
        return end;
    }

    private static boolean isInsideAList(String line, int at, String after) {
        return line.startsWith(", ", at - 1)
                || line.startsWith(" : ", at)
                || line.startsWith(" : ", at - 2)
                || (after.equals(",") && line.startsWith(", ", at));
    }
}
