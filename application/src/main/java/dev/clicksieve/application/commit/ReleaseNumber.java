package dev.clicksieve.application.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.vavr.control.Try;

/** The version of this build, which Maven writes into a resource. A manifest would not outlast a user's shaded jar. */
public final class ReleaseNumber {
    public static final String TEXT = Try.withResources(
                    () -> requireNonNull(ReleaseNumber.class.getResourceAsStream("version.txt")))
            .of(version -> new String(version.readAllBytes(), UTF_8).strip())
            .get();

    private ReleaseNumber() {}
}
