package dev.clicksieve.application.source;

import dev.clicksieve.application.commit.SourceStart;
import dev.clicksieve.application.commit.Witness;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A source whose first run has skipped what was there. The marks of that start are kept in the position, as one more
 * mark. If the store loses them, the witness still has them. The source then goes back to that start, and neither skips
 * again nor reads what it has skipped.
 */
final class StartedSource implements Source {

    private static final String MARK = Witness.START;

    private final Source source;
    private SourceStart start;

    /** Whether this run has chosen the start, and has not committed it yet. */
    private boolean isNew;

    /** The marks of the start, if the position that the source was resumed at lacks it. */
    private final Map<String, String> unstored = new HashMap<>();

    private StartedSource(Source source, SourceStart start, boolean isNew) {
        this.source = source;
        this.start = start;
        this.isNew = isNew;
    }

    /** Wraps a source that starts now or has once done so. Any other source is returned as it is. */
    static Source of(Source source, boolean startsNow, Map<String, String> position, Instant now, Notices notices) {
        Optional<SourceStart> stored = startIn(position);
        if (!startsNow && stored.isEmpty()) {
            return source;
        }
        SourceIdentity identity = source.identity().orElseThrow();
        // A source that has started and read nothing cannot be told from another, and so goes on under any new setting.
        boolean hasBeenRead = stored.filter(start -> start.source().equals(identity.name()) || position.size() == 1)
                        .isPresent()
                || identity.continues(identity.name(), position);
        if (hasBeenRead || !startsNow) {
            return stored.<Source>map(start -> new StartedSource(source, start, false))
                    .orElse(source);
        }
        SourceStart start = new SourceStart(identity.name(), source.positionOfEnd(), now);
        notices.tell("the lines that are in " + identity.name() + " already are skipped, as start: now asks");
        return new StartedSource(source, start, true);
    }

    @Override
    public Optional<SourceIdentity> identity() {
        return source.identity();
    }

    @Override
    public boolean drains() {
        return source.drains();
    }

    @Override
    public void resume(Map<String, String> position) {
        Optional<SourceStart> stored = startIn(position);
        // A run that this one has taken over may have stored its own start meanwhile, and read on from there.
        if (isNew
                && stored.filter(other -> other.source().equals(start.source())).isPresent()) {
            start = stored.get();
            isNew = false;
        }
        unstored.clear();
        Map<String, String> started = new HashMap<>(position);
        if (!stored.equals(Optional.of(start))) {
            // Lines that the store had lost may have been committed again before the start is.
            start.marks().forEach(isNew ? started::put : started::putIfAbsent);
            start.marks().keySet().forEach(mark -> unstored.put(mark, started.getOrDefault(mark, "")));
            unstored.put(MARK, Json.write(start));
        }
        source.resume(started);
    }

    @Override
    public Plan plan(Budget budget) {
        return unstored.isEmpty()
                ? source.plan(budget)
                : new Plan(List.of(), Map.copyOf(unstored), Plan.UNKNOWN_BACKLOG, false, Optional.empty());
    }

    @Override
    public Optional<Plan> planAhead(Budget budget) {
        return source.planAhead(budget);
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        return source.giveBack(last, offsets);
    }

    @Override
    public void committed() {
        unstored.clear();
        isNew = false;
        source.committed();
    }

    /**
     * If this run has chosen a new start, it has skipped all lines that earlier runs have read, so it cannot give any
     * of them again.
     */
    @Override
    public Map<Range, String> missing(List<Range> ranges) {
        List<Range> read = ranges.stream()
                .filter(range -> !range.mark().equals(MARK)
                        && !range.to().equals(start.marks().get(range.mark())))
                .toList();
        Map<Range, String> causes = isNew
                ? Map.of()
                : source.missing(read.stream().map(this::fromTheStart).toList());
        Map<Range, String> missing = new HashMap<>();
        read.forEach(
                range -> Optional.ofNullable(isNew ? "start: now would skip them" : causes.get(fromTheStart(range)))
                        .ifPresent(cause -> missing.put(range, cause)));
        return missing;
    }

    @Override
    public Optional<String> originOf(Range range) {
        return source.originOf(fromTheStart(range));
    }

    @Override
    public List<SourceStatus> statuses(Plan last) {
        return source.statuses(last);
    }

    @Override
    public List<String> notices() {
        return source.notices();
    }

    @Override
    public List<String> takeWarnings() {
        return source.takeWarnings();
    }

    @Override
    public boolean takeSkippedGap() {
        return source.takeSkippedGap();
    }

    @Override
    public List<String> takeMisreadLogs() {
        return source.takeMisreadLogs();
    }

    @Override
    public void failed(Throwable cause) {
        source.failed(cause);
    }

    @Override
    public Optional<Replay> replay() {
        return source.replay();
    }

    @Override
    public void close() {
        source.close();
    }

    private static Optional<SourceStart> startIn(Map<String, String> position) {
        return Optional.ofNullable(position.get(MARK)).map(json -> Json.read(json, SourceStart.class));
    }

    private Range fromTheStart(Range range) {
        return range.from().isEmpty()
                ? new Range(range.mark(), start.marks().getOrDefault(range.mark(), ""), range.to())
                : range;
    }
}
