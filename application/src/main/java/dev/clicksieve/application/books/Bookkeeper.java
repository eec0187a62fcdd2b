package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Shown;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One run's right to write. Counts, ledger, limits and position change in one transaction, which holds only if the head
 * is still the one that was last read. Whatever went wrong, {@link #sync} finds out where things stand.
 */
public final class Bookkeeper {
    private static final Duration FORGET_EVERY = Duration.ofMinutes(5);

    private final Pipeline pipeline;
    private final Optional<SourceIdentity> source;
    private final Store store;
    private final Notices notices;
    private final Warnings warnings;
    private final Map<String, CountBook> counts = new LinkedHashMap<>();
    private volatile Head head;
    private volatile Ledger ledger = Ledger.EMPTY;

    /** Whether what is held in memory is what the store held at {@link #head}. */
    private boolean inStep;

    private boolean awaitsReply;
    private Instant nextForgetting = Instant.MIN;

    /** Takes the pipeline over from any earlier run. */
    public Bookkeeper(Pipeline pipeline, Optional<SourceIdentity> source, Store store, Notices notices, Instant now) {
        this.pipeline = pipeline;
        this.source = source;
        this.store = store;
        this.notices = notices;
        this.warnings = new Warnings(notices);
        store.verify();
        long since =
                Math.max(now.toEpochMilli(), Head.read(store).map(Head::since).orElse(0L) + 1);
        head = new Head(Values.randomId(), since, "", new Output.Commit(Values.randomId(), 0, "none"), 0);
        sync();
    }

    /** Reads the head. Returns true if the store is not where this run left it, so that the source must resume. */
    public boolean sync() {
        Optional<Head> stored = Head.read(store);
        while (stored.isEmpty() || stored.get().since() < head.since()) {
            claim(stored);
            stored = Head.read(store);
        }
        if (!stored.get().owner().equals(head.owner())) {
            throw new Refusal("a newer run has taken over pipeline " + pipeline.name() + ", so this one stops");
        }
        if (awaitsReply && stored.get().equals(head)) {
            // The commit whose reply never came may yet arrive. Moving the head on makes sure that it then fails.
            store.apply(head.next().writeTo(head.guard()));
            return sync();
        }
        awaitsReply = false;
        if (inStep && stored.get().equals(head)) {
            return false;
        }
        inStep = false;
        head = stored.get();
        pipeline.counts().forEach(count -> counts.put(count.name(), new CountBook(count, pipeline.zone(), store)));
        Ledger found = LedgerBook.read(store);
        if (found.read() < ledger.read()) {
            notices.tell("the store has gone back by " + Shown.number(ledger.read() - found.read())
                    + " lines, so the source must give them again");
        }
        ledger = found;
        inStep = true;
        return true;
    }

    public Head head() {
        return head;
    }

    public Warnings warnings() {
        return warnings;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Map<String, String> position() {
        return position(store);
    }

    static Map<String, String> position(Store store) {
        Map<String, String> position = new HashMap<>();
        store.scan(Hashes.POSITION, (mark, value) -> position.put(Values.text(mark), Values.text(value)));
        return position;
    }

    /** The name that the next batch will have if it is committed. */
    public Output.Commit nextBatch() {
        return new Output.Commit(head.output().history(), head.output().number() + 1, Values.randomId());
    }

    /** Returns false, having changed nothing, if the head has moved. */
    public boolean commit(Posting posting, Instant now) {
        if (!posting.tally().ledger().balances()) {
            throw new IllegalStateException("a batch's lines are not all accounted for: "
                    + posting.tally().ledger());
        }
        inStep = false;
        Changes changes = head.guard();
        Ledger added = posting.tally().ledger().plus(addCounts(posting, changes));
        Ledger next = ledger.plus(added);
        LedgerWarnings.raise(pipeline, added, next, warnings);
        warnings.writeTo(changes, store, now);
        LedgerBook.write(changes, next);
        LedgerBook.addRejects(changes, store, posting.rejects());
        posting.allowances().forEach(allowances -> LimitBook.write(allowances, store, now, changes));
        posting.lineNumbers().forEach((mark, lines) -> changes.put(Hashes.LINE_NUMBERS, mark, lines));
        move(posting.marks(), changes);
        if (apply(changes, head.next(posting.batch(), now))) {
            ledger = next;
        }
        return inStep;
    }

    /**
     * Commits what is due without any lines: marks, old windows and, once the run has caught up, old limits. Returns
     * false, having changed nothing, if the head has moved.
     */
    public boolean tidy(Map<String, String> marks, boolean caughtUp, Instant now) {
        Changes changes = head.guard();
        move(marks, changes);
        if (caughtUp && now.isAfter(nextForgetting)) {
            pipeline.limits().forEach(limit -> LimitBook.forget(limit, store, now, changes));
            nextForgetting = now.plus(FORGET_EVERY);
        }
        warnings.writeTo(changes, store, now);
        if (changes.isEmpty() && counts.values().stream().noneMatch(count -> count.hasWindowsToDelete(now))) {
            return true;
        }
        inStep = false;
        counts.values().forEach(count -> count.deleteOldWindows(now, changes));
        return apply(changes, head.next());
    }

    private void claim(Optional<Head> stored) {
        if (stored.isEmpty()
                && store.hashes().stream().anyMatch(Hashes::isResult)
                && Head.read(store).isEmpty()) {
            throw new Refusal("the store holds counts of pipeline " + pipeline.name()
                    + " but not their head, so they cannot be continued exactly; restore it, or start over with reset");
        }
        Meanings.check(pipeline, store);
        Output.Commit none = new Output.Commit(head.output().history(), 0, "none");
        Head mine = new Head(
                head.owner(),
                head.since(),
                Values.randomId(),
                stored.map(Head::output).orElse(none),
                stored.map(Head::outputMillis).orElse(0L));
        Changes changes = mine.writeTo(stored.map(Head::guard).orElseGet(Head::guardAgainstAny));
        Meanings.writeTo(changes, pipeline, source);
        store.apply(changes);
    }

    private Ledger addCounts(Posting posting, Changes changes) {
        Map<String, Long> expired = new HashMap<>();
        counts.forEach((name, count) -> {
            count.deleteOldWindows(posting.planned(), changes);
            Map<Long, Cells> gathered = posting.tally().counts().getOrDefault(name, Map.of());
            expired.put(
                    name, count.add(gathered, changes, cells -> posting.weigh().accept(name, cells)));
        });
        return Ledger.ofExpired(expired);
    }

    private static void move(Map<String, String> marks, Changes changes) {
        marks.forEach((mark, value) -> {
            if (value.isEmpty()) {
                changes.remove(Hashes.POSITION, mark).remove(Hashes.LINE_NUMBERS, mark);
            } else {
                changes.put(Hashes.POSITION, mark, value);
            }
        });
    }

    private boolean apply(Changes changes, Head next) {
        awaitsReply = true;
        inStep = store.apply(next.writeTo(changes));
        awaitsReply = false;
        if (inStep) {
            head = next;
            warnings.stored();
        }
        return inStep;
    }
}
