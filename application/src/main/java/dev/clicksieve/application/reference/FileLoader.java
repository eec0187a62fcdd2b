package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Watches a file, and reads it again once it has changed and then stayed unchanged for a moment. */
final class FileLoader<H> implements ReferenceLoader<H> {
    /** How long a changed file must stay unchanged before it is read. */
    private static final Duration REST = Duration.ofMillis(750);

    /** How long a program that holds the file open is waited for, as some never close it. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ReferenceFile file;
    private final Function<ReferenceFile.Stamp, Loaded<H>> load;
    private ReferenceFile.@Nullable Stamp seen;
    private Instant seenSince = Instant.MIN;
    private ReferenceFile.@Nullable Stamp read;
    private @Nullable Instant waitingSince;
    private @Nullable Refusal fault;

    FileLoader(ReferenceFile file, Function<ReferenceFile.Stamp, Loaded<H>> load) {
        this.file = file;
        this.load = load;
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        ReferenceFile.Stamp stamp = file.stamp();
        if (!stamp.equals(seen)) {
            seen = stamp;
            seenSince = now;
        }
        boolean isResting = now.isAfter(seenSince.plus(REST))
                || now.isAfter(stamp.modified().plus(REST));
        if (stamp.equals(read) || (read != null && !isResting)) {
            if (fault != null) {
                throw fault;
            }
            return Optional.empty();
        }
        waitingSince = waitingSince == null ? now : waitingSince;
        Instant patientFrom = Collections.min(List.of(stamp.modified(), waitingSince));
        if (now.isBefore(patientFrom.plus(PATIENCE)) && file.isBeingWritten()) {
            throw new Refusal(file + " is still being written");
        }
        waitingSince = null;
        try {
            Loaded<H> loaded = load.apply(stamp);
            read = stamp;
            fault = null;
            return Optional.of(loaded);
        } catch (Refusal e) {
            // A malformed file is not read again until it changes, but a failed read is tried again.
            read = e.getCause() instanceof IOException ? read : stamp;
            fault = e;
            throw e;
        }
    }

    @Override
    public boolean keepsLastVersionAfter(RuntimeException failure) {
        return true;
    }
}
