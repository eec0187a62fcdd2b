package dev.clicksieve.application.query;

import dev.clicksieve.domain.time.TimeSpan;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The statements of one count, in the store and in the witness together. It works beside a running job. */
public interface StatementStore {
    /** Oldest first. */
    List<Statement> list();

    Lines linesOf(int number);

    /** Visits the corrections that the next statement would have for some windows, until the visitor returns false. */
    void visitPending(TimeSpan windows, Predicate<StatementLine> visitor);

    /**
     * Reads the next statement's lines as they are now, and stores nothing.
     *
     * @param to the start of a window, and not before the last statement's end
     * @param soFar has the rejected and unsummed lines of the whole ledger
     */
    Draft draft(long to, Statement.Basis soFar);

    /** The names that have statements, and that no count of the pipeline has. */
    List<String> formerNames();

    /** The lines of one statement. */
    interface Lines {
        Statement statement();

        /**
         * Visits the rows and then the corrections, each by window and key, in bounded memory.
         *
         * @param selection only its filters and whether it is a total apply; a total has no distinct values
         */
        default void visit(Selection selection, Consumer<StatementLine> visitor) {
            visit(selection, line -> line, visitor);
        }

        /** The same for lines in another form, such as text. Several threads may call the format at once. */
        <T> void visit(Selection selection, Function<StatementLine, T> format, Consumer<T> visitor);
    }

    /** A statement that is not yet made. */
    interface Draft extends Lines, AutoCloseable {
        /** Makes it in one commit, and copies it to the witness. It refuses if another has taken its number. */
        void commit();

        @Override
        void close();
    }
}
