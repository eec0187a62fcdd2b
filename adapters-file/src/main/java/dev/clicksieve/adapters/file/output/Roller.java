package dev.clicksieve.adapters.file.output;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.volume.Volume;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Publishes pending commits. A large file is moved as it is, and neighbouring small ones are merged. */
record Roller(OutputFolder folder) {
    /** A roll ends with the commit that takes it past this size, which bounds the room that merging needs. */
    static final long USEFUL_BYTES = 256L << 20;

    /** This bounds the size of a roll's manifest. */
    private static final int MOST_COMMITS = 2000;

    /** @param files those that the manifests name, in order, by their kind */
    private record Taken(List<Manifest> commits, Map<String, List<Volume.Entry>> files) {}

    /** Publishes all commits that are pending now, unless a newer run has taken over. */
    void rollPending(BooleanSupplier isOwner) throws IOException {
        Journal.finishDecided(folder);
        Deque<String> pending = new ArrayDeque<>(folder.pendingCommits());
        for (boolean goesOn = true; goesOn && !pending.isEmpty(); ) {
            goesOn = draftOf(takeOneRoll(pending)).commit(isOwner);
        }
    }

    private Taken takeOneRoll(Deque<String> pending) throws IOException {
        Taken taken = new Taken(new ArrayList<>(), new HashMap<>());
        for (long bytes = 0;
                !pending.isEmpty() && bytes < USEFUL_BYTES && taken.commits.size() < MOST_COMMITS;
                pending.remove()) {
            Manifest commit = folder.read(pending.element() + "/" + OutputFolder.MANIFEST, Manifest.class);
            if (!commit.format().equals(folder.format().name())) {
                throw folder.refusalOfAnotherFormat();
            }
            taken.commits.add(commit);
            for (StagedFile file : commit.files()) {
                String path = pending.element() + "/" + file.name();
                Volume.Entry found = folder.volume().stat(path).orElseThrow(() -> new NoSuchFileException(path));
                taken.files
                        .computeIfAbsent(file.kind(), unused -> new ArrayList<>())
                        .add(found);
                bytes += found.size();
            }
        }
        return taken;
    }

    /** If merging fails, as on a disk without room for the copy, the small files are published as they are. */
    private Journal draftOf(Taken taken) throws IOException {
        Journal merging = new Journal(folder);
        try {
            return draft(taken, folder.format().fileBytes, merging);
        } catch (IOException e) {
            merging.abandon();
            return draft(taken, 0, new Journal(folder));
        }
    }

    private Journal draft(Taken taken, long mostMergedBytes, Journal journal) throws IOException {
        long first = taken.commits.get(0).number();
        Map<String, Integer> publishedIn = new HashMap<>();
        for (Map.Entry<String, List<Volume.Entry>> kind : taken.files.entrySet()) {
            List<List<Volume.Entry>> groups = groupsOf(kind.getValue(), mostMergedBytes);
            for (int number = 0; number < groups.size(); number++) {
                publish(kind.getKey(), groups.get(number), folder.published(kind.getKey(), first, number), journal);
                for (Volume.Entry file : groups.get(number)) {
                    publishedIn.put(file.name(), number);
                }
            }
        }
        List<Manifest> commits = taken.commits.stream()
                .map(commit ->
                        commit.withFiles(file -> file.inPublishedFile(requireNonNull(publishedIn.get(file.name())))))
                .toList();
        new Roll(first, commits).writeTo(journal.create(folder.manifest(first)));
        commits.forEach(commit -> journal.delete(folder.pending(commit.number(), commit.id())));
        return journal;
    }

    private void publish(String kind, List<Volume.Entry> group, String path, Journal journal) throws IOException {
        if (group.size() == 1) {
            journal.move(group.get(0).path(), path);
            return;
        }
        try (OutputStream out = journal.create(path)) {
            folder.format().merge(kind, folder.volume(), group, out);
        }
    }

    /** A file of a quarter of the usual size is worth publishing alone. */
    private static List<List<Volume.Entry>> groupsOf(List<Volume.Entry> files, long mostBytes) {
        List<List<Volume.Entry>> groups = new ArrayList<>();
        long room = 0;
        for (Volume.Entry file : files) {
            boolean isSmall = file.size() < mostBytes / 4;
            if (!isSmall || file.size() > room) {
                groups.add(new ArrayList<>());
                room = isSmall ? mostBytes : 0;
            }
            groups.get(groups.size() - 1).add(file);
            room -= file.size();
        }
        return groups;
    }
}
