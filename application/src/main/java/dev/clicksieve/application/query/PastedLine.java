package dev.clicksieve.application.query;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.RecordParser;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Timing;
import java.util.List;
import java.util.Optional;

/**
 * A line that a person wants explained, with the layout that a run would read it by.
 *
 * @param notes say how the layout was chosen, if there was a choice
 */
public record PastedLine(String line, Layout layout, List<String> notes) {

    /** What every explanation assumes. */
    public static final String JUDGED_AS_NEW =
            "The line is judged as a new click, by the lists, limits and bans as they are now."
                    + " If the job has read it already, a limit may take it for a repeat of itself.";

    /** Finds the layout of some pasted text. */
    @FunctionalInterface
    public interface Reader {

        /** Throws a {@link Refusal} if the text is not one line, or one line below its file's header. */
        PastedLine read(String input, String text);
    }

    /** Whether the line would be parsed under a layout, and have a time if that is a field of its own. */
    public static boolean fits(String line, Layout layout, Pipeline pipeline) {
        Timing timing = pipeline.timing();
        return new RecordParser(layout, pipeline.ownFields())
                .parse(line)
                .filter(parsed -> parsed.exists(
                        values -> Optional.ofNullable(values.needed().get(timing.field()))
                                .map(time -> timing.reader().read(time).isPresent())
                                .orElse(true)))
                .isPresent();
    }
}
