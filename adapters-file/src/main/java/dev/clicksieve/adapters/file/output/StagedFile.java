package dev.clicksieve.adapters.file.output;

import dev.clicksieve.domain.text.Json;
import java.util.List;
import java.util.Set;

/**
 * The lines of one kind that one task has written for one commit.
 *
 * @param name {@code kind.part.random}, or in a roll's manifest the kind alone
 * @param stretches where its lines came from, in order
 * @param publishedIn which of a roll's files of this kind holds its lines, counted from 0
 */
record StagedFile(String name, List<Stretch> stretches, int publishedIn) {

    /** Consecutive lines that have one origin. */
    record Stretch(String origin, long lines) {}

    /** The files that some receipts name. A receipt is a JSON array of files. */
    static List<StagedFile> in(List<String> receipts) {
        return receipts.stream()
                .flatMap(receipt -> Json.readList(receipt, StagedFile.class).stream())
                .toList();
    }

    /** {@code clicks}, {@code blocked} or {@code rejected}. */
    String kind() {
        return name.split("\\.", 2)[0];
    }

    /** What a roll's manifest keeps of this file. */
    StagedFile inPublishedFile(int number) {
        return new StagedFile(kind(), stretches, number);
    }

    StagedFile without(Set<String> origins) {
        return new StagedFile(
                name,
                stretches.stream()
                        .filter(stretch -> !origins.contains(stretch.origin()))
                        .toList(),
                publishedIn);
    }
}
