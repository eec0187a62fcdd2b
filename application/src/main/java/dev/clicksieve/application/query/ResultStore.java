package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.Services;
import dev.clicksieve.application.commit.StoreChecks;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.refresh.ReferenceStore;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import java.time.ZoneId;

/** A pipeline's stored state, as its readers need it. */
public interface ResultStore extends ReferenceStore {
    /** Opens the job's store. It does no I/O. */
    static ResultStore open(Job job) {
        return Services.load(Opener.class, "storage").openResultStore(job);
    }

    LedgerReader ledger();

    StoredRules rules();

    /**
     * Reads a count as {@link #rules} gives it, under the name that the store has for it.
     *
     * @param pace is called very often during a reading; it may wait, or throw to end the reading
     */
    CountReader readerOf(Count count, ZoneId zone, Runnable pace);

    /**
     * Whether a click in this cell of a windowed count would be left out now, because its window is past {@code keep}.
     */
    boolean isExpired(Cell cell);

    /**
     * The statements of a count, which is given as to {@link #readerOf}.
     *
     * @param name the one that was asked for
     */
    StatementStore statementsOf(String name, Count count, ZoneId zone, Runnable pace);

    LimitStates limitStates();

    Bans bans();

    History history();

    StoreChecks checks();

    /** Deletes everything but the lists, the tables and the statements, and so too in the witness. */
    void reset();

    /** Deletes one count. */
    void reset(String count);

    /** The storage module's entry point. */
    interface Opener {
        ResultStore openResultStore(Job job);
    }
}
