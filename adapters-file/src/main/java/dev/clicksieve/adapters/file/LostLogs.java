package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks after the logs whose files have gone. */
final class LostLogs {
    private static final Duration SOUGHT_FOR = Duration.ofSeconds(10);
    private static final Duration REMEMBERED_FOR = Duration.ofDays(30);

    private final LogNames names;
    private final Reading reading;
    private final Logs logs;
    private final Identifier identifier;
    private boolean isFirstScan = true;

    LostLogs(LogNames names, Reading reading, Logs logs, Identifier identifier) {
        this.names = names;
        this.reading = reading;
        this.logs = logs;
        this.identifier = identifier;
    }

    /** Rotation often gives a log a name that the pipeline's does not match, before its last lines have been read. */
    void seek(Map<String, Volume.Entry> matching, Instant now) throws IOException {
        Map<String, List<Log>> byFolder = logs.lost().stream()
                .filter(log -> !log.isCopy()
                        && (isFirstScan
                                || Instant.ofEpochSecond(log.mark.lostAt())
                                        .plus(SOUGHT_FOR)
                                        .isAfter(now)))
                .collect(Collectors.groupingBy(log -> Volume.parentOf(log.mark.path())));
        for (Map.Entry<String, List<Log>> folder : byFolder.entrySet()) {
            Set<String> inodes =
                    folder.getValue().stream().map(log -> log.mark.inode()).collect(Collectors.toSet());
            Set<String> stems = folder.getValue().stream()
                    .map(log -> stemOf(log.mark.path()))
                    .collect(Collectors.toSet());
            for (Volume.Entry file : Identifier.inOrderOfTrust(names.volume.list(folder.getKey()))) {
                boolean isKin = inodes.contains(file.inode()) || stems.contains(stemOf(file.path()));
                if (isKin
                        && !file.isFolder()
                        && !matching.containsKey(file.path())
                        && logs.at(file.path()).isEmpty()) {
                    try {
                        identifier.adopts(file, true);
                    } catch (IOException | Refusal notOurs) {
                        // A file that the pipeline does not name is no cause for trouble.
                    }
                }
            }
        }
        isFirstScan = false;
    }

    /** Says which have gone with unread lines, and forgets those that have been gone for long. */
    void giveUp(Instant now) {
        for (Log log : logs.lost()) {
            boolean isGivenUp = reading.drains()
                    || Instant.ofEpochSecond(log.mark.lostAt()).plus(SOUGHT_FOR).isBefore(now);
            if (log.hasMore && isGivenUp) {
                reading.notices()
                        .tell("WARNING: " + names.shown(log.mark.path()) + " went away before all its lines were read");
                logs.change(log, () -> log.hasMore = false);
            }
            if (Instant.ofEpochSecond(log.mark.lostAt())
                    .plus(log.mark.prints().isEmpty() ? SOUGHT_FOR : REMEMBERED_FOR)
                    .isBefore(now)) {
                logs.remove(log);
            }
        }
    }

    /** What {@code app.log}, {@code app.log.1} and {@code app-20240131.log.gz} have in common. */
    private static String stemOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1).split("[.-]", 2)[0];
    }
}
