package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Values;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;

/**
 * The hash that says how the limits' keys are hashed and spread. Besides the seed and the number of shards, it has a
 * field for each limit whose usage is in change logs, and one for each hash of bans that has been copied to change
 * logs.
 */
public record StoredSharding(Map<String, String> fields) {

    private static final String LIMIT = "limit:";

    public static StoredSharding read(Store store) {
        return new StoredSharding(store.entries(HashNames.SHARDING));
    }

    /** It covers only the limits that the store knows. Before the first run with a limit or a join, each call has a new seed. */
    public Sharding sharding() {
        Map<String, Integer> byLimit = new HashMap<>();
        Values.numbersUnder(fields, LIMIT).forEach((limit, field) -> byLimit.put(limit, field.intValue()));
        long seed = fields.containsKey("seed") ? Values.numberIn(fields, "seed") : new SecureRandom().nextLong();
        int shards = fields.containsKey("shards") ? (int) Values.numberIn(fields, "shards") : Sharding.SHARDS;
        return new Sharding(seed, shards, byLimit);
    }

    public boolean hasUsageOf(Limit limit) {
        return fields.containsKey(LIMIT + limit.name());
    }

    boolean hasBansOf(Limit limit) {
        return fields.containsKey(HashNames.bans(limit));
    }

    /** The logs are made anew when {@code ban.for} changes, because a ban's start may be worked out from it. */
    boolean hasCurrentBansOf(Limit limit) {
        return limit.ban().span().toString().equals(fields.get(HashNames.bans(limit)));
    }

    public static void noteUsageOf(Limit limit, Sharding sharding, Changes changes) {
        int field = requireNonNull(sharding.fields().get(limit.name()));
        noteSeed(sharding, changes.put(HashNames.SHARDING, LIMIT + limit.name(), field));
    }

    public static void noteSeed(Sharding sharding, Changes changes) {
        changes.put(HashNames.SHARDING, "seed", sharding.seed()).put(HashNames.SHARDING, "shards", sharding.shards());
    }

    static void noteBansOf(Limit limit, Changes changes) {
        changes.put(HashNames.SHARDING, HashNames.bans(limit), limit.ban().span());
    }

    /** Has the next run make the logs of this limit's bans again. */
    public static void forgetBansOf(Limit limit, Changes changes) {
        changes.remove(HashNames.SHARDING, HashNames.bans(limit));
    }
}
