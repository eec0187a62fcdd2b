package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.RowsInForce;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Try;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One version of a list or table file, which has not been read yet. The driver can read it whole, or an executor can
 * read it entry by entry for a join. Reading fails if the file is no longer this version.
 */
public abstract class FileVersion implements Serializable {
    final ReferenceFile file;
    private final ReferenceFile.Stamp stamp;

    /** The content of a list or table in memory, and how many entries it has. Only a dated table has the last part. */
    public record Content(Reference reference, long size, Optional<RowsInForce> rowsInForce) {
        Content(Reference reference, long size) {
            this(reference, size, Optional.empty());
        }
    }

    FileVersion(ReferenceFile file, ReferenceFile.Stamp stamp) {
        this.file = file;
        this.stamp = stamp;
    }

    /** Whether a value is matched by equality with a key, as a join needs. An address is not. */
    public boolean isJoinable() {
        return false;
    }

    /** Builds content in memory from some or all of the entries. */
    public abstract Content build(Iterator<Entry> entries, Containers containers, Notices notices);

    /**
     * Makes content that holds nothing itself, and asks a function for the entries of keys. The file must be joinable.
     */
    public Reference backedBy(Function<Set<String>, List<Entry>> entriesOf) {
        throw new IllegalStateException(file + " cannot be joined");
    }

    /** Refuses a version that looks like the result of a failed download. */
    public abstract void requireNotEmpty();

    /** Whether the file says that it is meant to have no entries. */
    boolean isEmptiedOnPurpose() {
        return false;
    }

    abstract Stream<Entry> read();

    /** Copies the file as it is written, unless that takes too many bytes or cannot be done. */
    abstract Optional<Copy> copy();

    /**
     * The entries in the file's order. Closing the stream throws an {@link Outage} if the file has changed meanwhile.
     */
    public Stream<Entry> entries() {
        requireUnchanged();
        return read().onClose(this::requireUnchanged);
    }

    Content readWhole(Containers containers, Notices notices) {
        try (Stream<Entry> entries = entries()) {
            return build(entries.iterator(), containers, notices);
        }
    }

    /** The keys of the first few entries. */
    public List<String> sampleKeys() {
        try (Stream<Entry> entries = entries()) {
            return entries.limit(Evidence.SAMPLES).map(Entry::key).toList();
        }
    }

    public ReferenceFile.Stamp stamp() {
        return stamp;
    }

    /** Returns the earlier of two entries that have one key, and refuses them if their rows differ. */
    public Entry requireSameRow(Entry one, Entry other) {
        Entry first = one.line() <= other.line() ? one : other;
        if (!isSameRow(one.values(), other.values())) {
            throw new Refusal(file + ": " + nameOfKey(one.key()) + " has different rows in lines " + first.line()
                    + " and " + Math.max(one.line(), other.line()));
        }
        return first;
    }

    /** Makes content that goes through the file for each value that it is asked about, or else is read whole. */
    Reference searching() {
        Map<Set<String>, List<Entry>> found = new HashMap<>();
        return isJoinable()
                ? backedBy(keys -> found.computeIfAbsent(keys, this::search))
                : readWhole(Containers.PLAIN, sentence -> {}).reference();
    }

    String nameOfKey(String key) {
        return "key " + SafeText.quoted(key);
    }

    boolean isSameRow(List<String> one, List<String> other) {
        return one.equals(other);
    }

    List<Entry> search(Set<String> keys) {
        try (Stream<Entry> entries = entries()) {
            return entries.filter(entry -> keys.contains(entry.key())).toList();
        }
    }

    private void requireUnchanged() {
        if (!Try.of(file::stamp).contains(stamp)) {
            throw new Outage(file + " changed while it was being read");
        }
    }
}
