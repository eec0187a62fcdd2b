package dev.clicksieve.adapters.file.upgrade;

import static java.util.Objects.requireNonNullElse;

import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Fingerprint;
import dev.clicksieve.adapters.file.mark.Landmarks;
import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.RotatedNames;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.domain.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the marks of a position in whichever format they were stored. A mark is stored anew only once it changes. */
public final class StoredMarks {
    private StoredMarks() {}

    /** The marks of the log files in a position, by the id of their logs. */
    public static Map<String, FileMark> in(Map<String, String> position) {
        Map<String, FileMark> marks = new LinkedHashMap<>();
        position.forEach((id, stored) -> {
            if (id.startsWith(FileMark.PREFIX)) {
                marks.put(id, read(stored));
            }
        });
        return marks;
    }

    public static FileMark read(String stored) {
        if (stored.startsWith("[")) {
            return ofFormat1(Json.readArray(stored));
        }
        // A mark of format 2 has no target, no landmarks and no identity.
        FileMark mark = Json.read(stored, FileMark.class);
        return mark.linkedTo(requireNonNullElse(mark.target(), ""))
                .with(requireNonNullElse(mark.landmarks(), Landmarks.NONE))
                .identifiedAs(requireNonNullElse(mark.identity(), ""));
    }

    /**
     * A mark of format 1 is a JSON array of the path, inode, offset, original, compressed size, whether rotation took
     * it outside the setting, when it was lost, and the fingerprints. It has neither the file's size nor its time.
     */
    private static FileMark ofFormat1(List<String> values) {
        String path = values.get(0);
        long offset = Long.parseLong(values.get(2));
        long lostAt = Long.parseLong(values.get(6));
        // Format 1 read any compression but gzip as if it were text, so such a mark says nothing of the lines.
        boolean wasMisread =
                Compression.of(path).filter(kind -> kind != Compression.GZIP).isPresent();
        return new FileMark(
                new Volume.Entry(path, false, values.get(1), offset, 0),
                Boolean.parseBoolean(values.get(5)) ? RotatedNames.logBeside(path) : path,
                "",
                0,
                offset,
                values.stream().skip(7).map(StoredMarks::fingerprintOf).toList(),
                Landmarks.NONE,
                List.of(),
                values.get(3),
                Long.parseLong(values.get(4)),
                lostAt > 0 || wasMisread ? FileMark.State.GONE : FileMark.State.FOLLOWED,
                wasMisread ? Math.max(1, lostAt) : lostAt,
                "",
                false);
    }

    /** Reads {@code from:to:bits}. */
    private static Fingerprint fingerprintOf(String text) {
        String[] parts = text.split(":", 3);
        return new Fingerprint(
                Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseUnsignedLong(parts[2], 16));
    }
}
