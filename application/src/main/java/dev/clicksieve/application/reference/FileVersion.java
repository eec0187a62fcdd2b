package dev.clicksieve.application.reference;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One version of a list or table file, not yet read. It can be read whole on the driver, or entry by entry on an
 * executor for a join. Reading fails if the file is no longer this version.
 */
public abstract class FileVersion implements Serializable {
    final ReferenceFile file;
    final String encoding;
    private final ReferenceFile.Stamp stamp;

    /**
     * A list's entry or a table's row.
     *
     * @param values a table's columns; none for a list
     */
    public record Entry(String key, List<String> values, long line) {
        public static Entry decode(String key, String encoded) {
            List<String> cells = Json.readArray(encoded);
            return new Entry(key, cells.subList(1, cells.size()), Long.parseLong(cells.get(0)));
        }

        /** All but the key, as a JSON array: the line, then the values. */
        public String encode() {
            List<Object> cells = new ArrayList<>(List.of(line));
            cells.addAll(values);
            return Json.write(cells);
        }
    }

    /** Content in memory, and how many entries it has. */
    public record Assembled(Reference content, long size) {}

    FileVersion(ReferenceFile file, String encoding, ReferenceFile.Stamp stamp) {
        this.file = file;
        this.encoding = encoding;
        this.stamp = stamp;
    }

    /** Whether a value is matched by equality with a key, as a join needs. */
    public abstract boolean isJoinable();

    /** Makes content of some or all of the entries. */
    public abstract Assembled assemble(Iterator<Entry> entries, Notices notices);

    /** Content that holds nothing itself, and asks for the entries of each set of keys. Only if it is joinable. */
    public abstract Reference asking(Function<Set<String>, List<Entry>> entriesOf);

    /** Content that holds nothing itself, and goes through the file for each value that it is asked about. */
    Reference searching() {
        Map<Set<String>, List<Entry>> found = new HashMap<>();
        return asking(keys -> found.computeIfAbsent(keys, this::search));
    }

    /** Why this version looks like the result of a failed download, if it does. */
    abstract Optional<String> emptiness();

    /** The next entry, or null after the last. */
    abstract @Nullable Entry read(TextLines lines);

    public long bytes() {
        return stamp.bytes();
    }

    void requireNotEmpty() {
        emptiness().ifPresent(sentence -> {
            throw new Refusal(sentence);
        });
    }

    Instant modified() {
        return stamp.modified();
    }

    public Cursor open() {
        requireUnchanged();
        return new Cursor(new TextLines(file, encoding));
    }

    /** Goes through the whole file, and keeps only the entries of these keys. */
    private List<Entry> search(Set<String> keys) {
        try (Cursor entries = open()) {
            return io.vavr.collection.Iterator.ofAll(entries)
                    .filter(entry -> keys.contains(entry.key()))
                    .toJavaList();
        }
    }

    /** Two entries for one key that do not agree. */
    public Refusal conflict(String key, long line, long otherLine) {
        return new Refusal(file + ": key " + SafeText.quoted(key) + " has different rows in lines "
                + Math.min(line, otherLine) + " and " + Math.max(line, otherLine));
    }

    static ReferenceFile.Stamp stampOf(ReferenceFile file) {
        try {
            return file.stamp();
        } catch (IOException e) {
            throw TextLines.unreadable(file, e);
        }
    }

    private void requireUnchanged() {
        try {
            if (!file.stamp().equals(stamp)) {
                throw new Outage(file + " changed while it was being read");
            }
        } catch (IOException e) {
            throw new Outage("cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /** The entries, in the file's order. */
    public final class Cursor implements Iterator<Entry>, AutoCloseable {
        private final TextLines lines;
        private @Nullable Entry next;
        private boolean ended;

        private Cursor(TextLines lines) {
            this.lines = lines;
        }

        @Override
        public boolean hasNext() {
            if (next == null && !ended) {
                next = read(lines);
                ended = next == null;
                if (ended) {
                    requireUnchanged();
                }
            }
            return !ended;
        }

        @Override
        public Entry next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Entry entry = requireNonNull(next);
            next = null;
            return entry;
        }

        @Override
        public void close() {
            lines.close();
        }
    }
}
