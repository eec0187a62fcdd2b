package dev.clicksieve.adapters.file.upgrade;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** A line that format 2 has staged for Parquet. It is the click's time in epoch milliseconds, a tab, and a JSON object. */
public record StagedLine(OptionalLong millis, OptionalLong offset, Map<String, String> texts) {
    /** Writes the lines of one kind as a Parquet file. */
    @FunctionalInterface
    public interface Writer {
        void write(String kind, Iterator<StagedLine> lines, OutputStream out) throws IOException;
    }

    static StagedLine of(String kind, String line) {
        int tab = line.indexOf('\t');
        Map<String, String> texts = new LinkedHashMap<>(Json.readObject(line.substring(tab + 1)));
        return new StagedLine(
                tab > 0 ? OptionalLong.of(Long.parseLong(line.substring(0, tab))) : OptionalLong.empty(),
                kind.equals("clicks") ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(texts.remove("offset"))),
                texts);
    }
}
