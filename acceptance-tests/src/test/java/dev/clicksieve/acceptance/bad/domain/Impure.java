package dev.clicksieve.acceptance.bad.domain;

import java.nio.file.Path;
import java.time.Instant;

/** Knows files and the clock. */
public record Impure(Path file) {
    Instant time() {
        return Instant.now();
    }
}
