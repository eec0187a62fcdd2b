package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * How many lines have met an {@link Expectation}, and how many have failed it.
 *
 * @param samples of the first few distinct failures
 */
public record Evidence(long met, long failed, List<String> samples) implements Serializable {
    public static final Evidence NONE = new Evidence(0, 0, List.of());
    public static final int SAMPLES = 3;

    public Evidence plus(Evidence later) {
        return new Evidence(
                met + later.met,
                failed + later.failed,
                Stream.concat(samples.stream(), later.samples.stream())
                        .distinct()
                        .limit(SAMPLES)
                        .toList());
    }

    /** The failed lines in words, such as {@code 12 lines, which have '7', '8'}. */
    String failures() {
        return SafeText.number(failed) + " lines, which have " + String.join(", ", samples);
    }
}
