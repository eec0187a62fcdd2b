package dev.clicksieve.storage.run;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.counts.PublishedKey;
import dev.clicksieve.storage.counts.WindowSummary;
import dev.clicksieve.storage.definitions.Rename;
import dev.clicksieve.storage.definitions.RenamePlan;
import dev.clicksieve.storage.definitions.RuleName;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.StoredLifts;
import dev.clicksieve.storage.ledger.StoredBreakdown;
import dev.clicksieve.storage.statement.Shelf;
import dev.clicksieve.storage.witness.WitnessReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Puts together the one commit of a {@link Rename}. Whole hashes are renamed, so its size grows with the rule's windows
 * and not with its keys. Events, the records of recounts and the rows of a count by {@code _rule} keep the name of
 * their time.
 */
record RenameWriter(Rename rename, PendingCommit commit) {

    /** Gives the stored rules the names that the job's pipeline has for them. */
    static void renameAll(Job job, CommitChain chain) {
        RenamePlan plan = new RenamePlan(job, chain.reads()).requireCertain();
        if (!plan.steps().isEmpty() && !chain.reads().canSwap()) {
            throw new Refusal(plan.steps().get(0).from() + " cannot be renamed, as " + job.store()
                    + " cannot swap hashes; give it its earlier name");
        }
        for (Rename step : plan.steps()) {
            chain.commitEvenIfFull(commit -> new RenameWriter(step, commit).write());
            if (step.from().kind() == RuleName.Kind.COUNT) {
                new WitnessReader(job, chain.reads())
                        .edit((witness, changes) ->
                                new Shelf(witness, step.from().name()).rename(step.to(), changes));
            }
        }
        plan.renamed().forEach((before, after) -> {
            if (plan.isWanted(after)) {
                job.notices().tell(before + " is now named " + after.name() + ", and keeps its state");
            } else {
                chain.warnings.add("another has taken the name of " + before
                        + ", so what was stored under it is kept as " + after.name());
            }
        });
    }

    void write() {
        renameHashes();
        edit(HashNames.DEFINITIONS, rename::ofDefinitions);
        renameFields(HashNames.EXTENTS, rename::ofDefinition);
        if (rename.from().kind() == RuleName.Kind.LIMIT) {
            renameFields(HashNames.SHARDING, field -> ownField(field, Set.of("limit", "bans", "observed-bans")));
            renameInLedger(Set.of("blocked", "observed"));
            StoredBreakdown.rename(rename.from().name(), rename.to(), commit);
            StoredLifts.rename(rename.from().name(), rename.to(), commit);
        } else if (rename.from().kind() == RuleName.Kind.COUNT) {
            renameFields(HashNames.EXTENTS, field -> ownField(field, Set.of("newest", "horizon")));
            renameInLedger(Set.of("expired", "unsummed"));
            renameInPublishedKeys();
            new Shelf(commit.store(), rename.from().name()).rename(rename.to(), commit.changes());
        }
    }

    /** The inventory's sizes move as they are, so a hash that has vanished is still missed under its new name. */
    private void renameHashes() {
        Map<String, String> recorded = Reads.scan(commit.store(), HashNames.INVENTORY);
        List<String> moved = recorded.keySet().stream()
                .filter(hash -> !rename.ofHash(hash).equals(hash))
                .toList();
        Iterator<Long> found = Reads.sizes(commit.store(), moved).iterator();
        for (String hash : moved) {
            long size = Values.numberIn(recorded, hash);
            commit.changes().remove(HashNames.INVENTORY, hash);
            if (found.next() > 0) {
                commit.rename(hash, rename.ofHash(hash), size);
            } else {
                commit.changes().put(HashNames.INVENTORY, rename.ofHash(hash), size);
            }
        }
        recorded.keySet().stream()
                .filter(hash -> hash.startsWith("summary:")
                        && HashNames.isOfCount(rename.from().count(), hash))
                .forEach(hash -> WindowSummary.renameTotals(hash, rename::ofHash, commit));
    }

    private void renameInPublishedKeys() {
        Reads.scan(commit.store(), HashNames.PUBLISHED).forEach((key, json) -> {
            PublishedKey copy = Json.read(json, PublishedKey.class);
            String hash = rename.ofHash(copy.copyOf());
            if (!hash.equals(copy.copyOf())) {
                commit.changes().put(HashNames.PUBLISHED, key, Json.write(new PublishedKey(key, copy.type(), hash)));
            }
        });
    }

    /** A list may once have had the new name, so the lines of the two are added up. */
    private void renameInLedger(Set<String> sections) {
        edit(HashNames.LEDGER, before -> {
            Map<String, String> after = new HashMap<>();
            before.forEach((field, lines) -> after.merge(
                    ownField(field, sections),
                    lines,
                    (some, more) -> String.valueOf(Long.parseLong(some) + Long.parseLong(more))));
            return after;
        });
    }

    /** The new name of a field such as {@code blocked:spam}, if it is one of the rule's. */
    private String ownField(String field, Set<String> kinds) {
        String[] parts = field.split(":", 2);
        return parts.length == 2
                        && kinds.contains(parts[0])
                        && parts[1].equals(rename.from().name())
                ? parts[0] + ":" + rename.to()
                : field;
    }

    private void renameFields(String hash, UnaryOperator<String> newName) {
        commit.store().entries(hash).forEach((field, value) -> {
            if (!newName.apply(field).equals(field)) {
                commit.changes().remove(hash, field).put(hash, newName.apply(field), value);
            }
        });
    }

    /** Writes what an edit changes in a small hash. */
    private void edit(String hash, UnaryOperator<Map<String, String>> edit) {
        Map<String, String> before = commit.store().entries(hash);
        Map<String, String> after = edit.apply(before);
        before.keySet().stream()
                .filter(field -> !after.containsKey(field))
                .forEach(field -> commit.changes().remove(hash, field));
        after.forEach((field, value) -> {
            if (!value.equals(before.get(field))) {
                commit.changes().put(hash, field, value);
            }
        });
    }
}
