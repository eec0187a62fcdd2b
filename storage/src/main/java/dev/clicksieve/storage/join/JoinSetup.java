package dev.clicksieve.storage.join;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.state.StoredSharding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Starts each join that is new or keeps other partners than before, and deletes the partners that no join has any more. */
public record JoinSetup(Job job, Sharding sharding, CommitChain chain) {
    public void run() {
        JoinsProgress stored = StoredJoins.progressIn(chain.reads());
        List<JoinsProgress.OfJoin> kept = stored.joins().stream()
                .filter(join -> holdsFor(join, job.pipeline()))
                .toList();
        if (kept.size() < stored.joins().size()) {
            // The progress goes first, so that no kill leaves a join that lacks some of its partners.
            chain.commitEvenIfFull(commit -> StoredJoins.write(stored.with(kept), commit.changes()));
        }
        if (kept.size() < Math.max(stored.joins().size(), job.pipeline().joins().size())) {
            PendingCommit.inPages(
                            hashesOfOthers(kept, chain.reads()), (page, commit) -> page.forEach(commit.changes()::drop))
                    .forEach(chain::commitEvenIfFull);
            List<JoinsProgress.OfJoin> all = job.pipeline().joins().stream()
                    .map(join -> stored.with(kept).of(join.name()).orElseGet(() -> started(join)))
                    .toList();
            chain.commitEvenIfFull(commit -> {
                StoredSharding.noteSeed(sharding, commit.changes());
                StoredJoins.write(stored.with(all), commit.changes());
            });
        }
        noteFields();
    }

    /** The stored partners lack any field that the pipeline has not used before. */
    private void noteFields() {
        JoinsProgress stored = StoredJoins.progressIn(chain.reads());
        List<JoinsProgress.OfJoin> all = new ArrayList<>();
        for (Join join : job.pipeline().joins()) {
            JoinsProgress.OfJoin before = stored.of(join.name()).orElseThrow();
            List<String> fields = job.pipeline().needs().partnerFields(join);
            List<String> added = fields.stream()
                    .filter(field -> !before.fields().contains(field))
                    .map(join::fieldOf)
                    .toList();
            all.add(before.keeping(
                    fields,
                    added.isEmpty() || before.partners() == 0 ? before.lack() : noteLackOf(added, join, before)));
        }
        if (!all.equals(stored.joins())) {
            chain.commitEvenIfFull(commit -> StoredJoins.write(stored.with(all), commit.changes()));
        }
    }

    /** The counts are marked before the new fields are stored, so that a kill leaves none unmarked. */
    private JoinsProgress.Lack noteLackOf(List<String> fields, Join join, JoinsProgress.OfJoin stored) {
        chain.warnings.renew(
                "join:fields:" + join.name(),
                "the partners that " + join.title() + " has read so far lack " + String.join(" and ", fields)
                        + ", which the pipeline did not use then, so the windows that they reach are partial; a recount of everything mends them");
        PartialTimes partial = new PartialTimes(chain.reads());
        long until = partial.allClicks().end() + join.within().toSeconds() + 1;
        List<String> counts = job.pipeline().needs().countsDependingOn(fields).stream()
                .map(Count::name)
                .toList();
        if (!counts.isEmpty()) {
            long from = Math.min(
                    partial.startOfGapAfter(chain.head()),
                    stored.status().waits().earliest() / 1000);
            chain.markPartial(counts, TimeSpans.of(new TimeSpan(from, until)));
        }
        return stored.lack().plus(fields, until);
    }

    /** Whether the pipeline has a join of that name that keeps the same partners. */
    public static boolean holdsFor(JoinsProgress.OfJoin stored, Pipeline pipeline) {
        return pipeline.joins().stream()
                .anyMatch(join -> join.name().equals(stored.status().name())
                        && Definitions.ofPartners(pipeline, join).equals(stored.meaning()));
    }

    /** The hashes with the partners of any join but these. */
    public static List<String> hashesOfOthers(List<JoinsProgress.OfJoin> kept, Store store) {
        Set<String> names = kept.stream()
                .map(join -> Join.stateNameOf(join.status().name()))
                .collect(Collectors.toSet());
        return Inventory.everyName(store).stream()
                .filter(hash -> HashNames.ownerOf(hash)
                        .filter(owner -> owner.startsWith(Join.stateNameOf(""))
                                && !names.contains(owner)
                                && HashNames.isOfLimit(owner, hash))
                        .isPresent())
                .toList();
    }

    /** The join lacks the partners among the lines so far. One wrong date must not make that last. */
    private JoinsProgress.OfJoin started(Join join) {
        TimeSpans clicks = new PartialTimes(chain.reads()).allClicks();
        long now = job.clock().millis();
        long seenFrom =
                clicks.spans().isEmpty() ? Long.MIN_VALUE : clicks.end() > now / 1000 ? now + 1 : clicks.end() * 1000;
        return new JoinsProgress.OfJoin(
                JoinStatus.ofNew(join.name()),
                Definitions.ofPartners(job.pipeline(), join),
                job.pipeline().needs().partnerFields(join),
                JoinsProgress.Lack.NONE,
                seenFrom,
                0);
    }
}
