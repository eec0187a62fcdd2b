package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Bookkeeper;
import dev.clicksieve.application.books.LimitBook;
import dev.clicksieve.application.books.Posting;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.limit.Allowances;
import dev.clicksieve.domain.limit.Claims;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Referee;
import dev.clicksieve.domain.limit.Verdicts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A batch between its plan and its commit, as the driver sees it. */
public final class Flight {
    private final Job job;

    private final Bookkeeper books;
    private final Task task;
    private final Map<String, Long> cellsByName = new HashMap<>();
    private List<Allowances> allowances = List.of();

    Flight(Job job, Bookkeeper books, long maxCells) {
        this.job = job;

        this.books = books;
        this.task = new Task(
                job.pipeline(),
                books.nextBatch(),
                job.clock().instant(),
                maxCells,
                job.output().orElse(null),
                job.console().isPresent());
    }

    public Task task() {
        return task;
    }

    /** Rules on the parts' claims against the limits' state in the store. */
    public List<Verdicts> rule(List<Claims> claimsByPart) {
        List<Limit> limits = job.pipeline().limits();
        for (Claims claims : claimsByPart) {
            for (int limit = 0; limit < limits.size(); limit++) {
                cellsByName.merge("limit " + limits.get(limit).name(), claims.weight(limit), Long::sum);
            }
        }
        requireRoom(claimsByPart.stream().anyMatch(Claims::isIncomplete));
        Referee referee = new Referee(limits, claimsByPart);
        allowances = referee.allowances();
        allowances.forEach(state -> LimitBook.restore(state, books.reads()));
        return referee.rule();
    }

    /**
     * Commits the outcome together with the source's marks, and then lets its lines out.
     *
     * @param slices those that the outcome was read from, if the driver has them, to number the rejected lines
     * @return false, having changed nothing, if the head has moved
     */
    boolean commit(Outcome outcome, List<Slice> slices, Map<String, String> marks) {
        outcome.tally().weights().forEach((count, cells) -> cellsByName.put("count " + count, cells));
        requireRoom(outcome.tally().isIncomplete());
        Numbering numbering = Numbering.of(slices, outcome.reads(), books.reads());
        job.output().ifPresent(output -> {
            output.seal(task.batch(), outcome.receipts());
            output.recordMarks(task.batch(), outcome.receipts(), marks);
        });
        Posting posting = new Posting(
                task.batch(),
                outcome.tally(),
                allowances,
                numbering.rejects(),
                marks,
                numbering.lines(),
                (count, cells) -> {
                    cellsByName.merge("count " + count, cells, Long::sum);
                    requireRoom(false);
                });
        if (!books.commit(posting, job.clock().instant())) {
            return false;
        }
        job.console().ifPresent(console -> console.accept(outcome.printed()));
        job.output().ifPresent(output -> output.publish(task.batch()));
        return true;
    }

    Map<String, Long> cellsByName() {
        return cellsByName;
    }

    private void requireRoom(boolean gaveUp) {
        if (gaveUp || cellsByName.values().stream().mapToLong(Long::longValue).sum() > task.maxCells()) {
            throw new Crowded(cellsByName);
        }
    }
}
