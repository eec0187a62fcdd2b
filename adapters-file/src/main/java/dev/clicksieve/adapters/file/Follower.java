package dev.clicksieve.adapters.file;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps the {@link Logs} in step with the files, as they appear, grow, and are renamed, copied, truncated or packed. */
final class Follower {
    /** Looking at all the files takes at most one part in this many of the time. In between, only the busiest are. */
    private static final int SCAN_SHARE = 50;

    private static final int BUSIEST = 32;
    private static final Duration SETTLING = Duration.ofSeconds(2);
    private static final Duration RETRY_EVERY = Duration.ofSeconds(10);

    private final LogNames names;
    private final Reading reading;
    private final Logs logs;
    private final Identifier identifier;
    private final LostLogs lost;

    /** Files that hold no log, as they were when that was found. They are looked at again when they change. */
    private final Map<String, Volume.Entry> passedOver = new HashMap<>();

    private final Map<String, String> unreadable = new TreeMap<>();
    private List<Log> busiest = List.of();
    private long nextScan = System.nanoTime();
    private Instant retryAt = Instant.MIN;
    private boolean matchesAny;

    private interface Look {
        void run() throws IOException;
    }

    Follower(LogNames names, Reading reading, Logs logs) {
        this.names = names;
        this.reading = reading;
        this.logs = logs;
        this.identifier = new Identifier(names, reading, logs);
        this.lost = new LostLogs(names, reading, logs, identifier);
    }

    /** Returns true if it has looked at all the files, and nothing changed under it. */
    boolean refresh(boolean thoroughly) throws IOException {
        boolean mustScan = thoroughly || System.nanoTime() - nextScan >= 0;
        for (Log log : mustScan ? List.<Log>of() : busiest) {
            Optional<Volume.Entry> file = names.volume.stat(log.mark.path());
            if (!log.mark.isLost() && !file.equals(Optional.ofNullable(log.file))) {
                mustScan |= file.isEmpty()
                        || !file.get().inode().equals(log.mark.inode())
                        || !hasOnlyGrown(log, file.get());
            }
        }
        return mustScan && scan();
    }

    void scanSoon() {
        nextScan = System.nanoTime();
    }

    boolean matchesAny() {
        return matchesAny;
    }

    /** The file is left alone until it changes, or for some seconds. */
    void cannotRead(Volume.Entry file, IOException cause) {
        unreadable.put(file.path(), "cannot read " + names.shown(file.path()) + ": " + Volume.causeOf(cause));
        passedOver.put(file.path(), file);
    }

    Optional<String> trouble() {
        return unreadable.values().stream().findFirst();
    }

    private boolean hasOnlyGrown(Log log, Volume.Entry file) {
        try {
            return identifier.stillHolds(log, file);
        } catch (IOException | Refusal leftToTheScan) {
            return false;
        }
    }

    private boolean scan() throws IOException {
        long start = System.nanoTime();
        Instant now = Instant.now();
        Map<String, Volume.Entry> files = new HashMap<>();
        // A link is one more name for a file, and the name that already has a log is the one to keep.
        names.list().stream()
                .collect(Collectors.toMap(
                        Volume.Entry::inode,
                        file -> file,
                        (one, other) -> logs.at(one.path())
                                        .filter(log -> log.mark.inode().equals(one.inode()))
                                        .isPresent()
                                ? one
                                : other))
                .values()
                .forEach(file -> files.put(file.path(), file));
        if (now.isAfter(retryAt)) {
            passedOver.keySet().removeAll(unreadable.keySet());
            retryAt = now.plus(RETRY_EVERY);
        }
        matchesAny = !files.isEmpty();
        Predicate<String> isGone =
                path -> !files.containsKey(path) && logs.at(path).isEmpty();
        passedOver.keySet().removeIf(isGone);
        unreadable.keySet().removeIf(isGone);
        long listed = System.nanoTime();
        try {
            for (Log log : logs.all()) {
                if (logs.has(log) && !log.mark.isLost()) {
                    check(log, files, now);
                }
            }
            lost.seek(files, now);
            admitNewFiles(files, now);
            lost.giveUp(now);
        } catch (Identifier.Rotating | NoSuchFileException e) {
            return false;
        }
        busiest = logs.all().stream()
                .filter(log -> !log.mark.isLost() && log.file != null)
                .sorted(Comparator.comparingLong(
                        log -> -requireNonNull(log.file).modified()))
                .limit(BUSIEST)
                .toList();
        nextScan = System.nanoTime() + (listed - start) * SCAN_SHARE;
        return true;
    }

    private void check(Log log, Map<String, Volume.Entry> files, Instant now) throws IOException {
        Volume.Entry file =
                log.mark.isAside() ? names.volume.stat(log.mark.path()).orElse(null) : files.get(log.mark.path());
        if (file == null) {
            lose(log, now);
        } else if (!file.equals(log.file) && !file.equals(passedOver.get(file.path()))) {
            look(file, now, () -> {
                if (!identifier.stillHolds(log, file)) {
                    part(log, file, now);
                }
            });
        }
    }

    /** The file at a log's path no longer holds that log. */
    private void part(Log log, Volume.Entry file, Instant now) throws IOException {
        boolean isSameFile = file.inode().equals(log.mark.inode());
        boolean isLiveLog = isSameFile && !log.isCopy() && !log.isPacked() && !log.mark.isAside();
        if (log.isCopy() && isSameFile && (log.isPacked() || file.size() > log.mark.offset())) {
            logs.remove(log);
        } else if (!isLiveLog) {
            lose(log, now);
        } else if (!identifier.isShortened(log, file, isSettled(file, now))) {
            // Whatever is written to a file that we saw being emptied is new, even if it looks like the old.
            lose(log, now);
            reading.notices()
                    .tell(names.shown(file.path()) + " was truncated or rewritten, and is read from its start");
            identifier.stillHolds(logs.add(FileMark.atStartOf(file)), file);
        }
    }

    /** A copy that holds more than was read of its original is no mere copy any more, and is identified afresh. */
    private void lose(Log log, Instant now) {
        logs.change(log, () -> log.mark = log.mark.lost(now));
        if (!log.isCopy()) {
            logs.copiesOf(log).stream()
                    .filter(copy -> copy.mark.offset() >= log.mark.offset())
                    .forEach(logs::remove);
        }
        passedOver.clear();
    }

    private void admitNewFiles(Map<String, Volume.Entry> files, Instant now) throws IOException {
        List<Volume.Entry> fresh = Identifier.inOrderOfTrust(files.values().stream()
                .filter(file -> logs.at(file.path()).isEmpty() && !file.equals(passedOver.get(file.path())))
                .toList());
        for (Volume.Entry file : logs.lost().isEmpty() ? List.<Volume.Entry>of() : fresh) {
            look(file, now, () -> identifier.adopts(file, false));
        }
        for (Volume.Entry file : fresh) {
            if (logs.at(file.path()).isEmpty() && !file.equals(passedOver.get(file.path()))) {
                look(file, now, () -> {
                    if (identifier.admits(file, isSettled(file, now))
                            && logs.at(file.path()).isEmpty()) {
                        passedOver.put(file.path(), file);
                    }
                });
            }
        }
    }

    /** What is wrong with a file that has only just been written to may be that it is not finished. */
    private void look(Volume.Entry file, Instant now, Look look) throws IOException {
        try {
            unreadable.remove(file.path());
            look.run();
        } catch (Identifier.Rotating | NoSuchFileException e) {
            throw e;
        } catch (Refusal e) {
            if (isSettled(file, now)) {
                throw e;
            }
        } catch (IOException e) {
            if (isSettled(file, now)) {
                cannotRead(file, e);
            }
        }
    }

    private boolean isSettled(Volume.Entry file, Instant now) {
        return reading.drains()
                || Duration.between(file.modifiedAt(), now).abs().compareTo(SETTLING) > 0;
    }
}
