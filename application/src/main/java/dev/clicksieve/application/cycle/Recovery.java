package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Gaps;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.state.Committer;
import dev.clicksieve.domain.text.SafeText;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Brings the source and the output back to where the store is, at a start and after any failure. If the store has lost
 * commits, their output is withdrawn only once the source is seen to hold their lines still.
 */
final class Recovery {
    private final Job job;
    private final Source source;

    private final Committer committer;

    /** The position as of this run's last commit. If the store is rolled back, this shows which lines it has lost. */
    private Map<String, String> committed = new HashMap<>();

    private long committedBatch;

    /**
     * What the source lacks of one commit.
     *
     * @param heldOrigins the files or partitions whose lines in that commit it still holds
     */
    private record MissingRanges(List<Source.Range> ranges, List<String> causes, Set<String> heldOrigins) {
        static final MissingRanges OF_FORMAT_1 = new MissingRanges(
                List.of(),
                List.of("output of format 1 does not say which lines it came from (with --skip-gap,"
                        + " the lines that the source still has will appear in the output twice)"),
                Set.of());
    }

    Recovery(Job job, Source source, Committer committer) {
        this.job = job;
        this.source = source;

        this.committer = committer;
    }

    void resume() {
        Map<String, String> position = committer.position();
        source.resume(position);
        if (job.output().isPresent()) {
            recover(job.output().get(), position);
        } else if (committer.lastBatch().number() < committedBatch) {
            Map<Source.Range, String> missing = source.missing(ranges(position, committed));
            describe(missing.values())
                    .ifPresent(gap -> warnOfGap(
                            gap + "; the counts lack those lines unless a newer copy of the store is restored",
                            missing.keySet()));
        }
        committed = new HashMap<>(position);
        committedBatch = committer.lastBatch().number();
    }

    void committed(Map<String, String> marks) {
        marks.forEach((mark, value) -> committed.compute(mark, (unused, old) -> value.isEmpty() ? null : value));
        committedBatch = committer.lastBatch().number();
    }

    private void recover(Output output, Map<String, String> position) {
        output.verify(committer.lastBatch()).ifPresent(committer::warn);
        SortedMap<Long, Optional<Map<String, String>>> lost = output.publishedAfter(committer.lastBatch());
        NavigableMap<Long, MissingRanges> gaps = gaps(lost, position);
        Optional<String> gap = describe(gaps.values().stream()
                .flatMap(ofCommit -> ofCommit.causes().stream())
                .toList());
        if (gap.isPresent()) {
            warnOfGap(
                    Gaps.skip(
                            gap.get() + "; their output stays, and restoring a newer copy of the store loses nothing",
                            job.options().skipsGaps()),
                    gaps.containsValue(MissingRanges.OF_FORMAT_1)
                            ? List.of()
                            : gaps.values().stream()
                                    .flatMap(ofCommit -> ofCommit.ranges().stream())
                                    .toList());
            // Lines that the source still holds are about to be published again, so their earlier output is withdrawn.
            requireLatest();
            output.withdraw(lost.keySet().stream()
                    .filter(number -> !gaps.containsKey(number))
                    .collect(Collectors.toSet()));
            gaps.forEach((number, ofCommit) -> output.withdraw(number, ofCommit.heldOrigins()));
            output.publish(committer.lastBatch());
            committer.continueOutputAfter(gaps.lastKey());
        }
        output.recover(committer.lastBatch(), committer::isLatest);
    }

    /** The ranges are in the order of their commits. */
    private void warnOfGap(String sentence, Collection<Source.Range> ranges) {
        committer.warn(sentence);
        committer.noteGap(new Committer.Gap(
                true,
                ranges.stream()
                        .collect(Collectors.toMap(Source.Range::mark, Source.Range::to, (earlier, later) -> later))));
    }

    /** The commits of which the source lacks any lines, by number. */
    private NavigableMap<Long, MissingRanges> gaps(
            SortedMap<Long, Optional<Map<String, String>>> lost, Map<String, String> position) {
        NavigableMap<Long, MissingRanges> gaps = new TreeMap<>();
        Map<Long, List<Source.Range>> ranges = new LinkedHashMap<>();
        Map<String, String> before = new HashMap<>(position);
        lost.forEach((number, marks) -> marks.ifPresentOrElse(
                after -> {
                    ranges.put(number, ranges(before, after));
                    before.putAll(after);
                },
                () -> gaps.put(number, MissingRanges.OF_FORMAT_1)));
        if (!ranges.isEmpty()) {
            Map<Source.Range, String> missing = source.missing(
                    ranges.values().stream().flatMap(List::stream).toList());
            ranges.forEach((number, moved) -> gapIn(moved, missing).ifPresent(gap -> gaps.put(number, gap)));
        }
        return gaps;
    }

    private Optional<MissingRanges> gapIn(List<Source.Range> ranges, Map<Source.Range, String> missing) {
        List<Source.Range> gone = ranges.stream().filter(missing::containsKey).toList();
        if (gone.isEmpty()) {
            return Optional.empty();
        }
        Set<String> held = ranges.stream()
                .flatMap(range -> source.originOf(range).stream())
                .collect(Collectors.toCollection(HashSet::new));
        gone.forEach(range -> source.originOf(range).ifPresent(held::remove));
        return Optional.of(
                new MissingRanges(gone, gone.stream().map(missing::get).toList(), held));
    }

    private static List<Source.Range> ranges(Map<String, String> before, Map<String, String> after) {
        return after.entrySet().stream()
                .map(mark -> new Source.Range(mark.getKey(), before.getOrDefault(mark.getKey(), ""), mark.getValue()))
                .filter(range -> !range.to().isEmpty() && !range.to().equals(range.from()))
                .toList();
    }

    private static Optional<String> describe(Collection<String> causes) {
        return Optional.of(causes.stream().distinct().toList())
                .filter(distinct -> !distinct.isEmpty())
                .map(distinct ->
                        "the store has lost commits whose lines cannot be read again: " + SafeText.some(distinct));
    }

    private void requireLatest() {
        if (!committer.isLatest()) {
            throw new Outage("the store moved on while the output was being put in order");
        }
    }
}
