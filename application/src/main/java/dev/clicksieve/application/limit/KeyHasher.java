package dev.clicksieve.application.limit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.domain.limit.Limit;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Hashes the keys of one limit or join. A change to the result of any method here changes the stored format. */
public final class KeyHasher {
    /** The values of a key are joined by this byte, which never occurs in UTF-8, so no value is taken for two. */
    public static final byte SEPARATOR = (byte) 0xFF;

    private final Hasher128 hasher;
    private final int shards;

    /** The index of the value that chooses the shard, or {@link Sharding#WHOLE_KEY} if the key's own hash does. */
    private final int shardField;

    public KeyHasher(Sharding sharding, Limit limit) {
        hasher = Hashing.xxh3_128(sharding.seed());
        shards = sharding.shards();
        shardField = limit.by().size() == 1 ? Sharding.WHOLE_KEY : sharding.fieldOf(limit);
    }

    /** Hashes the keys of a join, each of which has its own shard. */
    public KeyHasher(Sharding sharding) {
        hasher = Hashing.xxh3_128(sharding.seed());
        shards = sharding.shards();
        shardField = Sharding.WHOLE_KEY;
    }

    public static byte[] join(List<String> values) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (String value : values) {
            joined.writeBytes(value.getBytes(UTF_8));
            joined.write(SEPARATOR);
        }
        return Arrays.copyOf(joined.toByteArray(), joined.size() - 1);
    }

    public static List<String> split(byte[] joined, int from, int to) {
        List<String> values = new ArrayList<>();
        for (int start = from, end; start <= to; start = end + 1) {
            end = endOfValue(joined, start, to);
            values.add(new String(joined, start, end - start, UTF_8));
        }
        return values;
    }

    /** Hashes a key whose values have been joined. */
    public HashedKey ofKey(byte[] joined, int from, int to) {
        HashedKey whole = ofValue(joined, from, to);
        if (shardField == Sharding.WHOLE_KEY) {
            return whole;
        }
        int start = from;
        for (int field = 0; field < shardField; field++) {
            start = endOfValue(joined, start, to) + 1;
        }
        return new HashedKey(
                ofValue(joined, start, endOfValue(joined, start, to)).shard(), whole.high(), whole.low());
    }

    /** Hashes one value. Its shard is that of every key whose shard field has this value. */
    public HashedKey ofValue(byte[] text, int from, int to) {
        HashValue128 hash = hasher.hashBytesTo128Bits(text, from, to - from);
        long low = hash.getLeastSignificantBits();
        return new HashedKey((int) (((low >>> 32) * shards) >>> 32), hash.getMostSignificantBits(), low);
    }

    private static int endOfValue(byte[] joined, int from, int to) {
        int at = from;
        while (at < to && joined[at] != SEPARATOR) {
            at++;
        }
        return at;
    }
}
