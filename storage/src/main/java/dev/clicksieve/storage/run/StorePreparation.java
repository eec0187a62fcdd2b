package dev.clicksieve.storage.run;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.counts.PublishedKeys;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.join.JoinSetup;
import dev.clicksieve.storage.state.LogSetup;
import dev.clicksieve.storage.state.StoredSharding;
import dev.clicksieve.storage.upgrade.Migration;
import dev.clicksieve.storage.upgrade.OldUsage;
import java.util.List;
import java.util.Optional;

/**
 * Brings a store into line with the pipeline, at a run's start and whenever the store is not where the run left it. A
 * run may be killed after any step, and the next one does what is left.
 */
record StorePreparation(Job job, Optional<SourceIdentity> source, CommitChain chain, Audit audit) {
    /** Returns the sharding of the pipeline's limits and joins. */
    Sharding run() {
        StoredDefinitions.check(job, chain.reads());
        Migration.toCurrentFormat(job.pipeline(), chain, audit::checkAllOnce);
        RenameWriter.renameAll(job, chain);
        chain.commitEvenIfFull(this::defineRules);
        return setUpKeyedRules(job.pipeline().limits());
    }

    /**
     * This commit fences off any earlier commit whose reply never came. It also proves that the head was read from the
     * primary, before any output is withdrawn because of it.
     */
    private void defineRules(PendingCommit commit) {
        MeaningChanges accepted = MeaningChanges.in(commit.store(), job.pipeline());
        new PartialTimes(commit.store()).define(job.pipeline(), accepted, commit.changes());
        StoredDefinitions.writeTo(commit, job, source, chain.warnings);
        new PublishedKeys(job.pipeline(), commit.store()).deleteUnwanted(commit.changes());
    }

    private Sharding setUpKeyedRules(List<Limit> limits) {
        Sharding sharding = StoredSharding.read(chain.reads()).sharding().covering(limits);
        LogSetup setup = new LogSetup(sharding, chain);
        OldUsage.migrate(limits, setup);
        setup.run(limits);
        new JoinSetup(job, sharding, chain).run();
        return sharding;
    }
}
