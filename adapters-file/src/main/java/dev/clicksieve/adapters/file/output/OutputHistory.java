package dev.clicksieve.adapters.file.output;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.clicksieve.adapters.file.upgrade.EarlierOutput;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** The commits that an output folder holds, whether they are pending, rolled, or published without a manifest. */
record OutputHistory(OutputFolder folder) {

    /** The marks of each commit after this one. They are not known for a file without a manifest. */
    SortedMap<Long, Optional<Map<String, String>>> marksAfter(long number) throws IOException {
        SortedMap<Long, Optional<Map<String, String>>> marks = new TreeMap<>();
        unrecordedAfter(number).keySet().forEach(unrecorded -> marks.put(unrecorded, Optional.empty()));
        manifestsFrom(number + 1).forEach(commit -> marks.put(commit.number(), Optional.of(commit.marks())));
        return marks;
    }

    /** Whether the folder has this commit, or may have it because it keeps no record of any. */
    boolean mayHave(Output.Commit commit) throws IOException {
        Volume volume = folder.volume();
        return volume.stat(folder.sealed(commit)).isPresent()
                || new EarlierOutput(volume, folder.path()).hasSealed(commit)
                || !volume.list(folder.rolling()).isEmpty()
                || (folder.rolls().isEmpty() && folder.pendingCommits().isEmpty())
                || manifestsFrom(commit.number()).stream()
                        .anyMatch(found -> found.id().equals(commit.id()));
    }

    /** Withdraws some of the commits after a number. The newest go first, so that a kill leaves no gap among them. */
    void withdrawAfter(long number, LongPredicate isWithdrawn) throws IOException {
        LongPredicate goes = other -> other > number && isWithdrawn.test(other);
        for (String pending : Lists.reverse(folder.pendingCommits())) {
            if (goes.test(OutputFolder.numberOf(pending))) {
                folder.discard(pending);
            }
        }
        for (long first : rollsFrom(number + 1).descendingSet()) {
            new Withdrawal(folder, goes, unused -> Set.of()).applyToRoll(first);
        }
        var unrecorded = Maps.filterKeys(unrecordedAfter(number), goes::test).descendingMap();
        for (String file : Iterables.concat(unrecorded.values())) {
            folder.volume().delete(file);
        }
    }

    void withdraw(long number, Set<String> origins) throws IOException {
        new Roller(folder).rollPending(() -> true);
        Long first = folder.rolls().floor(number);
        if (first != null) {
            new Withdrawal(folder, other -> false, other -> other == number ? origins : Set.of()).applyToRoll(first);
        }
    }

    /** Refuses a folder that holds the output of another history, because a reader would see lines twice. */
    void requireEmpty() throws IOException {
        if (!folder.published().isEmpty()
                || !folder.pendingCommits().isEmpty()
                || !folder.volume().list(folder.rolling()).isEmpty()) {
            throw new Refusal(folder.path() + " holds the output of another pipeline, or of this one before a reset;"
                    + " move it away, or name another folder");
        }
    }

    void requireSameFormat() throws IOException {
        boolean isMixed = folder.published().values().stream()
                        .flatMap(List::stream)
                        .anyMatch(file -> !file.endsWith(folder.format().extension))
                || pendingManifests().stream()
                        .anyMatch(commit ->
                                !commit.format().equals(folder.format().name()));
        if (isMixed) {
            throw folder.refusalOfAnotherFormat();
        }
    }

    private List<Manifest> manifestsFrom(long number) throws IOException {
        List<Manifest> commits = pendingManifests();
        for (long first : rollsFrom(number)) {
            commits.addAll(folder.read(folder.manifest(first), Roll.class).commits());
        }
        commits.removeIf(commit -> commit.number() < number);
        return commits;
    }

    /** The run that is being taken over may roll a commit between the listing and the reading. */
    private List<Manifest> pendingManifests() throws IOException {
        List<Manifest> commits = new ArrayList<>();
        for (String pending : folder.pendingCommits()) {
            folder.read(pending + "/" + OutputFolder.MANIFEST)
                    .ifPresent(json -> commits.add(Json.read(json, Manifest.class)));
        }
        return commits;
    }

    /** The rolls that may hold this commit or later ones. */
    private NavigableSet<Long> rollsFrom(long number) throws IOException {
        NavigableSet<Long> rolls = folder.rolls();
        return rolls.tailSet(requireNonNullElse(rolls.floor(number), number), true);
    }

    private NavigableMap<Long, List<String>> unrecordedAfter(long number) throws IOException {
        NavigableMap<Long, List<String>> files = folder.published().tailMap(number, false);
        files.keySet().removeAll(folder.rolls());
        return files;
    }
}
