package dev.clicksieve.application.limit;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Usage;
import java.io.Serializable;
import java.util.Set;

/**
 * The state of the limits and joins as of one commit, for the shards that one batch touches. It is made on the driver. It can be
 * serialized only if the store is shared.
 */
public interface LimitSnapshot extends Serializable {
    /** Those of the batch's windows, and of their neighbours, that a rule has forgotten. */
    Set<Long> forgottenWindows(KeyedRule rule);

    /** Throws an {@link Outage} or a {@link Refusal} unless this JVM can read the store and finds this commit. */
    void verify();

    /** Opens a session for one thread. */
    Session open();

    /** Holds a connection to the store, if one is needed. Its methods may throw an {@link Outage}. */
    interface Session extends AutoCloseable {
        Shard<Usage> usages(Limit limit, long window, int shard);

        Shard<BanSpans> bans(Limit limit, int shard);

        Shard<PartnerPage> partners(Join join, long window, int shard);

        @Override
        void close();
    }

    /**
     * One shard of a window, or of a limit's bans. Neither method changes what any other task sees, so a task may be
     * run any number of times.
     */
    interface Shard<V> {
        /** Calls {@link KeyStates#load} for each key that has a stored value, from the key with this number on. */
        void load(KeyStates<V> keys, int first);

        /** What the commit must write for the keys that have changed, of which there is at least one. */
        Append changesOf(KeyStates<V> keys);
    }

    /** The changes to one shard, in the form in which they are stored. */
    interface Append extends Serializable {
        long bytes();
    }
}
