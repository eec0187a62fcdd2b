package dev.clicksieve.benchmarks.workload;

import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.RedisClient;

/** The Redis on loopback that every implementation writes to, under the keys of a pipeline named {@code bench}. */
public record BenchRedis(int port) implements Serializable {
    public static final String KEYS = "clicksieve:{bench}:";
    public static final String COUNTS = KEYS + "count:";
    public static final String LEDGER = KEYS + "ledger";

    public String ask(String... words) {
        return RedisProcess.ask(Rig.LOOPBACK, port, words);
    }

    public RedisClient connect() {
        return RedisClient.create(Rig.LOOPBACK, port);
    }

    public void flush() {
        ask("FLUSHALL");
    }

    public long bytesUsed() {
        return Long.parseLong(ask("INFO", "memory").replaceFirst("(?s).*?used_memory:(\\d+).*", "$1"));
    }

    /** How many lines Clicksieve has committed. */
    public long linesRead() {
        return Long.parseLong("0" + ask("HGET", LEDGER, "read"));
    }

    /** When Clicksieve last committed, in epoch milliseconds, or 0. */
    public long lastCommit() {
        return Long.parseLong("0" + ask("HGET", KEYS + "head", "batch-time"));
    }

    /** Adds to cells that are named {@code hash|field}, with pipelined HINCRBY. */
    public void increment(Iterator<Map.Entry<String, Long>> cells) {
        try (RedisClient redis = connect();
                AbstractPipeline pipeline = redis.pipelined()) {
            cells.forEachRemaining(cell -> {
                int bar = cell.getKey().indexOf('|');
                pipeline.hincrBy(
                        COUNTS + cell.getKey().substring(0, bar), cell.getKey().substring(bar + 1), cell.getValue());
            });
        }
    }

    /** Every cell of every count, named as {@link #increment} names them. */
    Map<String, Long> cells() {
        Map<String, Long> cells = new HashMap<>();
        try (RedisClient redis = connect()) {
            for (String key : redis.keys(COUNTS + "*")) {
                String hash = key.substring(COUNTS.length());
                redis.hgetAll(key).forEach((field, clicks) -> cells.put(hash + "|" + field, Long.valueOf(clicks)));
            }
        }
        return cells;
    }
}
