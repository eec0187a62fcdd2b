package dev.clicksieve.application.lines;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Case;
import java.util.List;
import java.util.Map;

/**
 * A counted or blocked line, as the output has it.
 *
 * @param rule that has blocked it, or empty text
 * @param source the {@link #SOURCE_COLUMNS}, which only a blocked line has
 */
public record WrittenLine(long millis, String id, String rule, Map<String, String> fields, Map<String, String> source) {
    public static final List<String> SOURCE_COLUMNS = List.of("entry", "origin", "offset", "text");

    public Outcome outcome() {
        return rule.isEmpty() ? Outcome.COUNTED : Outcome.BLOCKED;
    }

    /** The value of a field, or empty text. The case of its name matters where it does to the pipeline of its source. */
    public String get(String field, Pipeline pipeline) {
        String exact = field.equals(Fields.RULE) ? rule : fields.get(field);
        if (exact != null) {
            return exact;
        }
        List<String> names = List.copyOf(fields.keySet());
        int found = Case.indexOf(names, field);
        return found < 0
                        || (pipeline.tellsNamesByCase()
                                && pipeline.fieldGraph().tableOf(field).isEmpty())
                ? ""
                : fields.getOrDefault(names.get(found), "");
    }

    /** The name of its source, or empty text. */
    public String input() {
        return fields.getOrDefault(Fields.INPUT, "");
    }
}
