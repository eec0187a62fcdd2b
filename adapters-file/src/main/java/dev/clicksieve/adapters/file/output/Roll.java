package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Some commits whose lines are published together and in order.
 *
 * @param first the number of the first commit that it was made of, which names its files for good
 */
record Roll(long first, List<Manifest> commits) {
    /** Writes the roll's manifest, and closes the stream. */
    void writeTo(OutputStream out) throws IOException {
        try (out) {
            out.write(Json.write(this).getBytes(UTF_8));
        }
    }
}
