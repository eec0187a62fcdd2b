package dev.clicksieve.adapters.file.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.cut.CompressedReaders;
import dev.clicksieve.adapters.file.follow.FileContext;
import dev.clicksieve.adapters.file.follow.FileTracker;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.follow.Logs;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.upgrade.StoredMarks;
import dev.clicksieve.adapters.file.volume.LogNames;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Log files, followed as they grow and rotate, oldest first. */
public final class FileSource implements Source {
    /** How often the waiting logs are checked and the notices are rebuilt. */
    private static final Duration REVIEW_EVERY = Duration.ofMillis(500);

    /** The files are looked at anew after this many plans, so that a rotation is noticed in time. */
    private static final int MOST_PLANS_AHEAD = 4;

    private final FileContext context;
    private final LogNames names;
    private final CompressedReaders compressed = new CompressedReaders();
    private Map<String, String> resumedAt = Map.of();
    private Logs logs;
    private FileTracker tracker;
    private @Nullable FileCuts cuts;
    private List<String> notices = List.of();
    private boolean wasDrained;
    private long reviewedAt;
    private int plansAhead;

    public FileSource(LogNames names, Pipeline pipeline, boolean drains, LongSupplier nanos) {
        this.context = FileContext.of(names, pipeline, drains, nanos);
        this.names = names;
        this.reviewedAt = nanos.getAsLong();
        this.logs = new Logs(context);
        this.tracker = new FileTracker(context, logs);
    }

    @Override
    public Optional<SourceIdentity> identity() {
        return Optional.of(new FilesIdentity(names.volume, names.location, names.home, context.pipeline()));
    }

    /**
     * Plans all lines, for which only compressed files have to be read. A last line that has no end yet is not skipped.
     * It fails if any file cannot be read, because that file would later be counted from its start.
     */
    @Override
    public Map<String, String> positionOfEnd() {
        Map<String, String> end = new HashMap<>();
        try (FileSource scan = new FileSource(names, context.pipeline(), false, context.nanos())) {
            scan.tracker.refreshFully();
            Plan plan;
            do {
                plan = scan.plan(new Budget(Long.MAX_VALUE / 2, Long.MAX_VALUE / 2));
                Optional<String> trouble = plan.trouble().filter(cause -> !cause.equals(noFileMatches()));
                if (trouble.isPresent()) {
                    throw new Outage(trouble.get());
                }
                Plan.move(end, plan.marks());
            } while (plan.backlogBytes() > 0);
        } catch (IOException e) {
            throw names.failureTo("list", e);
        }
        StoredMarks.in(end)
                .forEach(
                        (log, mark) -> end.put(log, mark.readFrom(mark.offset()).stored()));
        return end;
    }

    @Override
    public boolean drains() {
        return context.drains();
    }

    @Override
    public void resume(Map<String, String> position) {
        close(compressed);
        resumedAt = position;
        logs = logs.at(StoredMarks.in(position));
        tracker = new FileTracker(context, logs);
    }

    @Override
    public Plan plan(Budget budget) {
        FileTracker.View view;
        try {
            view = tracker.refresh(context.drains() && !logs.hasUnread());
        } catch (IOException e) {
            String trouble = Failures.messageOf(names.failureTo("list", e));
            if (context.drains()) {
                throw new Refusal(trouble, e);
            }
            return new Plan(List.of(), Map.of(), 0, false, Optional.of(trouble));
        }
        plansAhead = 0;
        return planOf(view, budget);
    }

    /**
     * It goes on in the files as they were last seen, because a new look may let go of a file that is needed again if
     * the commit fails. A file that has been deleted needs that new look after each cut.
     */
    @Override
    public Optional<Plan> planAhead(Budget budget) {
        return ++plansAhead <= MOST_PLANS_AHEAD
                        && logs.hasUnread()
                        && logs.unread().stream().noneMatch(log -> log.isDeleted)
                ? Optional.of(planOf(FileTracker.View.USABLE, budget))
                : Optional.empty();
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        offsets.forEach((id, offset) -> {
            Log log = logs.withId(id).orElseThrow();
            try {
                requireNonNull(cuts).giveBack(log, offset);
            } catch (IOException e) {
                throw FileReplay.cannotRead(names, log, e);
            }
        });
        wasDrained = false;
        Map<String, String> marks = new HashMap<>(last.marks());
        marks.putAll(logs.takeChanges());
        return marks;
    }

    @Override
    public void committed() {
        logs.committed();
        close(() -> compressed.closeWhere(
                id -> logs.withId(id).filter(log -> log.hasMore).isEmpty()));
    }

    @Override
    public Optional<String> originOf(Range range) {
        return Optional.of(range)
                .filter(ours -> ours.mark().startsWith(FileMark.PREFIX) && RecoveryScan.hasLines(ours))
                .map(ours -> names.shown(StoredMarks.read(ours.to()).path()));
    }

    @Override
    public List<String> notices() {
        return notices;
    }

    @Override
    public List<String> takeWarnings() {
        return context.notices().takeWarnings();
    }

    @Override
    public List<String> takeMisreadLogs() {
        return context.notices().takeMisreadLogs();
    }

    @Override
    public Optional<Replay> replay() {
        return Optional.of(new FileReplay(names, context.pipeline()));
    }

    @Override
    public Map<Range, String> missing(List<Range> ranges) {
        try (FileContext own = FileContext.of(names, context.pipeline(), true, context.nanos())) {
            return new RecoveryScan(own, resumedAt).missing(ranges);
        } catch (IOException e) {
            throw names.failureTo("list", e);
        }
    }

    @Override
    public void close() {
        close(compressed);
        close(context);
    }

    private Plan planOf(FileTracker.View view, Budget budget) {
        boolean isReviewDue = context.drains() || context.nanos().getAsLong() - reviewedAt > REVIEW_EVERY.toNanos();
        if (isReviewDue) {
            wakeThoseWhoseWaitIsOver();
            reviewedAt = context.nanos().getAsLong();
        }
        FileCuts planned = new FileCuts(context, logs, compressed, budget);
        cuts = planned;
        boolean isSteady = view != FileTracker.View.UNFINISHED && cut(planned);
        notices = isReviewDue ? context.notices().current(logs, context.drains()) : notices;
        Optional<String> trouble = context.notices()
                .trouble()
                .or(() -> Optional.of(noFileMatches()).filter(unused -> !tracker.matchesAny()));
        boolean isDrained = context.drains() && view == FileTracker.View.COMPLETE && isSteady && !logs.hasUnread();
        Map<String, String> marks = logs.takeChanges();
        // A drain fails only one plan after its last, so that everything else is committed and its notices are stored.
        if (isDrained && wasDrained && planned.slices.isEmpty() && marks.isEmpty() && trouble.isPresent()) {
            throw new Refusal(trouble.get());
        }
        wasDrained = isDrained;
        long backlog = logs.unread().stream().mapToLong(FileCuts::backlogOf).sum();
        long least = view == FileTracker.View.UNFINISHED ? Plan.UNKNOWN_BACKLOG : 0;
        return new Plan(
                planned.slices,
                marks,
                Math.max(backlog, least),
                isDrained && trouble.isEmpty(),
                trouble,
                planned.sequences(least == 0));
    }

    private void close(Closeable files) {
        try {
            files.close();
        } catch (IOException e) {
            throw names.failureTo("close a file of", e);
        }
    }

    private void wakeThoseWhoseWaitIsOver() {
        for (Log log : logs.waiting()) {
            if (log.wait == Log.Wait.HOLE
                    ? context.idlePolicy().hasWaitedForHoles(log)
                    : context.idlePolicy().endsItsLastLine(log)) {
                logs.change(log, () -> log.hasMore = true);
            }
        }
    }

    private boolean cut(FileCuts planned) {
        try {
            return planned.cut(tracker);
        } catch (IOException e) {
            throw names.failureTo("close a file of", e);
        }
    }

    private String noFileMatches() {
        return "no file matches " + names;
    }
}
