package dev.clicksieve.storage.statement;

import static dev.clicksieve.storage.statement.BilledJob.day;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.time.TimeSpan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random late lines, list edits, recounts, closes, kills and rollbacks. */
class StatementsAddUpTest {
    private static final class Books {
        final BilledJob job = new BilledJob();
        final List<String> printed = new ArrayList<>();
        final Random random;
        int closedUpTo = 0;

        Books(long seed) {
            random = new Random(seed);
        }

        void click() {
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                job.click(
                        random.nextInt(closedUpTo + 3),
                        "u" + random.nextInt(4),
                        "ad" + random.nextInt(3),
                        "0." + random.nextInt(100));
            }
            job.drain();
        }

        void recount() {
            int first = random.nextInt(closedUpTo + 1);
            job.drain()
                    .recount(
                            random.nextBoolean()
                                    ? TimeSpan.ALL
                                    : new TimeSpan(
                                            day(first).getEpochSecond(),
                                            day(first + 2).getEpochSecond()));
        }

        /** A store that has lost a recount has partial windows, which stay as they were billed until it is repeated. */
        void close() {
            if (job.drain().results().rows("bill").stream().anyMatch(Row::isPartial)
                    || job.results().status().notices().stream()
                            .anyMatch(notice -> notice.contains("lost a recount"))) {
                job.recount(TimeSpan.ALL);
            }
            job.writesLeft = random.nextBoolean() ? Integer.MAX_VALUE : random.nextInt(5);
            try {
                job.close(closedUpTo + 1);
            } catch (BilledJob.Killed e) {
                assertThat(job.writesLeft).isNegative();
            }
            job.writesLeft = Integer.MAX_VALUE;
            if (job.statements().list().size() > printed.size()) {
                closedUpTo++;
                // A statement is safe from a rollback once a close has reported it, or a later one has copied it.
                job.close(++closedUpTo);
                printed.add(job.json(printed.size() + 1));
                printed.add(job.json(printed.size() + 1));
                requireThatAllAddUp();
            }
        }

        void requireThatAllAddUp() {
            Map<String, BigDecimal> unbilled = new HashMap<>();
            BiConsumer<Row, BigDecimal> add = (row, sign) -> {
                unbilled.merge(
                        BilledJob.placeOf(row), sign.multiply(BigDecimal.valueOf(row.clicks())), BigDecimal::add);
                unbilled.merge(
                        BilledJob.placeOf(row) + " spend", sign.multiply(BilledJob.spendOf(row)), BigDecimal::add);
            };
            job.results().rows("bill").stream()
                    .filter(row -> row.window().orElseThrow().toInstant().isBefore(day(closedUpTo)))
                    .forEach(row -> add.accept(row, BigDecimal.ONE));
            for (int number = 1; number <= printed.size(); number++) {
                job.statements().visit(number, Selection.ALL, line -> add.accept(line.row(), BigDecimal.ONE.negate()));
            }
            assertThat(unbilled)
                    .allSatisfy((place, rest) -> assertThat(rest).as(place).isZero());
        }

        void requireThatNoneHasChanged() {
            assertThat(job.statements().list())
                    .map(statement -> job.json(statement.number()))
                    .isEqualTo(printed);
        }
    }

    @Property(tries = 40, seed = "29")
    void everyStatementReadsTheSameForEverAndAllAddUpToTheCountAtTheLastClose(@ForAll long seed) {
        Books books = new Books(seed);
        books.click();
        Runnable rollback = BilledJob.snapshotOf(books.job.store);
        for (int step = 0; step < 18; step++) {
            switch (books.random.nextInt(8)) {
                case 0, 1 -> books.click();
                case 2 -> books.job.bot = "u" + books.random.nextInt(4);
                case 3 -> books.recount();
                case 4 -> rollback = BilledJob.snapshotOf(books.job.store);
                case 5 -> rollback.run();
                default -> books.close();
            }
            books.requireThatNoneHasChanged();
        }
    }
}
