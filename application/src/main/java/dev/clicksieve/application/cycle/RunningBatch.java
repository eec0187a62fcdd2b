package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.BatchCommit;
import dev.clicksieve.application.books.Committer;
import dev.clicksieve.application.books.StoredLimits;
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
public final class RunningBatch {
    private final Job job;

    private final Committer committer;
    private final PartProcessor processor;
    private final Map<String, Long> cellsByName = new HashMap<>();
    private List<Allowances> allowances = List.of();

    RunningBatch(Job job, Committer committer, long maxCells) {
        this.job = job;

        this.committer = committer;
        this.processor = new PartProcessor(
                job.pipeline(),
                committer.nextBatch(),
                job.clock().instant(),
                maxCells,
                job.output().orElse(null),
                job.console().isPresent());
    }

    public PartProcessor processor() {
        return processor;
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
        allowances.forEach(state -> StoredLimits.restore(state, committer.reads()));
        return referee.rule();
    }

    /**
     * Commits the outcome together with the source's marks, and then lets its lines out.
     *
     * @param slices those that the outcome was read from, if the driver has them, to number the rejected lines
     * @return false, having changed nothing, if the head has moved
     */
    boolean commit(BatchResult outcome, List<Slice> slices, Map<String, String> marks) {
        outcome.tally().weights().forEach((count, cells) -> cellsByName.put("count " + count, cells));
        requireRoom(outcome.tally().isIncomplete());
        LineNumbers numbering = LineNumbers.of(slices, outcome.reads(), committer.reads());
        job.output().ifPresent(output -> {
            output.seal(processor.batch(), outcome.receipts());
            output.recordMarks(processor.batch(), outcome.receipts(), marks);
        });
        BatchCommit batch = new BatchCommit(
                processor.batch(),
                outcome.tally(),
                allowances,
                numbering.rejects(),
                marks,
                numbering.lines(),
                (count, cells) -> {
                    cellsByName.merge("count " + count, cells, Long::sum);
                    requireRoom(false);
                });
        if (!committer.commit(batch, job.clock().instant())) {
            return false;
        }
        job.console().ifPresent(console -> console.accept(outcome.printed()));
        job.output().ifPresent(output -> output.publish(processor.batch()));
        return true;
    }

    Map<String, Long> cellsByName() {
        return cellsByName;
    }

    private void requireRoom(boolean gaveUp) {
        if (gaveUp || cellsByName.values().stream().mapToLong(Long::longValue).sum() > processor.maxCells()) {
            throw new BatchTooLarge(cellsByName);
        }
    }
}
