package dev.clicksieve.domain.limit;

import java.math.BigDecimal;

/** What runs write down of a budget's work for later recounts, and what a recount reads of that. It is about one click. */
public interface SpendJournal {
    /** For a judge that stores nothing. */
    SpendJournal NONE = new SpendJournal() {
        @Override
        public Precedent precedent(boolean isFree, long millis) {
            return Precedent.NONE;
        }

        @Override
        public long line() {
            return BlockMark.TURN;
        }

        @Override
        public void mark(BlockMark mark) {}

        @Override
        public void charge(BigDecimal amount) {}
    };

    /** What a recount keeps of the runs' decision. */
    enum Precedent {
        /** The click passes if it fits. */
        NONE,
        BLOCKED,
        /** The click passes whatever has been spent, because the recount does not know that. */
        PASSED
    }

    Precedent precedent(boolean isFree, long millis);

    /** The hash that tells the click from others of its key and time. */
    long line();

    void mark(BlockMark mark);

    void charge(BigDecimal amount);
}
