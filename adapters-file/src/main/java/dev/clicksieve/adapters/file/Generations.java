package dev.clicksieve.adapters.file;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the rotated files that were written while no run was looking, and so are newer than the position. A file must
 * lie where a known generation of its log lies, and be named in the same style, so that another log is not taken for
 * one.
 */
final class Generations {
    private final LogNames names;
    private final Logs logs;

    /**
     * For each name whose log has been rotated: generations written after this time, in epoch nanoseconds, are to be
     * read.
     */
    private final Map<String, Long> rotatedSince = new HashMap<>();

    private record Style(String folder, String log, boolean isInfixed) {
        static Style of(String path) {
            return new Style(Volume.parentOf(path), RotatedNames.logOf(path), RotatedNames.isInfixed(path));
        }
    }

    Generations(LogNames names, Logs logs) {
        this.names = names;
        this.logs = logs;
        all().filter(Log::isRotated).forEach(this::noteRotation);
    }

    void noteRotation(Log log) {
        if (log.mark.file().modified() > 0 && names.matches(log.mark.home())) {
            rotatedSince.merge(log.mark.home(), log.mark.file().modified(), Math::min);
        }
    }

    /** The names whose generations are to be looked for. */
    Set<String> pending() {
        return Collections.unmodifiableSet(rotatedSince.keySet());
    }

    void allFound() {
        rotatedSince.clear();
    }

    /** The generations among some files, each with its log's name. */
    Map<Volume.Entry, String> among(List<Volume.Entry> outside) {
        Map<Style, String> known = new HashMap<>();
        all().filter(log -> pending().contains(log.mark.home())
                        && RotatedNames.isRotationOf(log.mark.path(), log.mark.home()))
                .forEach(log -> known.put(Style.of(log.mark.path()), log.mark.home()));
        Set<String> withKnownStyle = Set.copyOf(known.values());
        Set<String> paths = outside.stream().map(Volume.Entry::path).collect(Collectors.toSet());
        Map<Volume.Entry, String> generations = new HashMap<>();
        for (Volume.Entry file : outside) {
            if (RotatedNames.isRotated(file.path())) {
                Optional.ofNullable(known.get(Style.of(file.path())))
                        .or(() -> usualHomeOf(file.path(), paths, withKnownStyle))
                        .filter(home -> file.modified() > rotatedSince.getOrDefault(home, Long.MAX_VALUE))
                        .ifPresent(home -> generations.put(file, home));
            }
        }
        return generations;
    }

    /**
     * The log that a file belongs to if no known generation is named like it. {@code app.log.1} in the folder of {@code
     * app.log} always belongs to that. {@code app-20240131.log} and {@code old/app.log.1} do only if the log has no
     * known generation, since a known one would show where its rotation really puts them.
     */
    private Optional<String> usualHomeOf(String path, Set<String> outside, Set<String> withKnownStyle) {
        Style style = Style.of(path);
        String beside = style.folder() + "/" + style.log();
        String home = pending().contains(beside) || outside.contains(beside) || names.matches(beside)
                ? beside
                : Volume.parentOf(style.folder()) + "/" + style.log();
        boolean isUsual = home.equals(beside) && !style.isInfixed();
        return Optional.of(home)
                .filter(unused -> isUsual
                        || (!withKnownStyle.contains(home) && (!style.isInfixed() || RotatedNames.isDated(path))));
    }

    private Stream<Log> all() {
        return Stream.concat(logs.followed().stream(), logs.lost().stream());
    }
}
