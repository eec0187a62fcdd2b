package dev.clicksieve.adapters.file.output;

import dev.clicksieve.adapters.file.volume.Volume;
import io.vavr.collection.Iterator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * Takes lines out of published files, which keep their names.
 *
 * @param isWithdrawn tells the commits that go altogether
 * @param origins gives the origins whose lines go from each of the other commits
 */
record Withdrawal(OutputFolder folder, LongPredicate isWithdrawn, LongFunction<Set<String>> origins) {
    private record Published(String kind, int number) {}

    /** Consecutive lines of a file that all stay, or all go. */
    private record Lines(long count, boolean stay) {}

    void applyToRoll(long first) throws IOException {
        Roll before = folder.read(folder.manifest(first), Roll.class);
        List<Manifest> kept = before.commits().stream()
                .filter(commit -> !isWithdrawn.test(commit.number()))
                .map(commit -> commit.withFiles(file -> file.without(origins.apply(commit.number()))))
                .toList();
        if (kept.equals(before.commits())) {
            return;
        }
        Journal journal = new Journal(folder);
        for (Map.Entry<Published, List<Lines>> file : linesOf(before).entrySet()) {
            String kind = file.getKey().kind;
            rewrite(kind, folder.published(kind, first, file.getKey().number), file.getValue(), journal);
        }
        if (kept.isEmpty()) {
            journal.delete(folder.manifest(first));
        } else {
            new Roll(first, kept).writeTo(journal.overwrite(folder.manifest(first)));
        }
        var unused = journal.commit(() -> true);
    }

    private Map<Published, List<Lines>> linesOf(Roll roll) {
        Map<Published, List<Lines>> byFile = new LinkedHashMap<>();
        for (Manifest commit : roll.commits()) {
            for (StagedFile file : commit.files()) {
                List<Lines> lines = byFile.computeIfAbsent(
                        new Published(file.kind(), file.publishedIn()), unused -> new ArrayList<>());
                file.stretches()
                        .forEach(stretch -> lines.add(new Lines(
                                stretch.lines(),
                                !isWithdrawn.test(commit.number())
                                        && !origins.apply(commit.number()).contains(stretch.origin()))));
            }
        }
        return byFile;
    }

    /** A file that a reader has taken away is not brought back. */
    private void rewrite(String kind, String path, List<Lines> lines, Journal journal) throws IOException {
        Optional<Volume.Entry> file = folder.volume().stat(path);
        if (lines.stream().noneMatch(Lines::stay)) {
            journal.delete(path);
        } else if (file.isPresent() && !lines.stream().allMatch(Lines::stay)) {
            Iterator<Boolean> stays = Iterator.ofAll(lines)
                    .flatMap(some -> Iterator.range(0, some.count).map(line -> some.stay));
            try (OutputStream out = journal.overwrite(path)) {
                folder.format()
                        .copy(kind, folder.volume(), List.of(file.get()), () -> stays.hasNext() && stays.next(), out);
            }
        }
    }
}
