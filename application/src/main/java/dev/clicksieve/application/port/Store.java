package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Publication;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * One pipeline's named hashes of bytes, changed atomically. A store does no arithmetic and attaches no meaning to any
 * name.
 *
 * <p>A hash exists while it has a field. Fields may be empty, values never are. Any thread may call any method. A
 * failure is an {@link Outage} or a {@link Refusal}; after an outage the same object must work again once the store is
 * back. Reading creates nothing.
 */
@Api
public interface Store extends AutoCloseable {
    /** Stands for a field that has no value. Test for it by its length of zero, and not by identity. */
    @SuppressWarnings("MutablePublicArray") // It has no elements to change.
    byte[] ABSENT = new byte[0];

    /**
     * Reads these fields as of one moment, in few round trips however many there are. The values come in the same
     * order.
     */
    List<List<byte[]>> get(List<Fields> wanted);

    /** Every field of a small hash, as of one moment, decoded as UTF-8. */
    Map<String, String> entries(String hash);

    /**
     * Visits a hash of any size without holding it in memory or stalling the store. A field that exists throughout is
     * visited at least once. The visitor does not call the store.
     */
    void scan(String hash, BiConsumer<byte[], byte[]> visitor);

    /** Is {@link #scan}, but may leave out the fields in which this text does not occur. */
    default void scanFor(String hash, String text, BiConsumer<byte[], byte[]> visitor) {
        scan(hash, visitor);
    }

    boolean has(String hash);

    /**
     * How many fields each of these hashes has. It may take time in proportion to them, unless {@link #canLoseHashes}.
     */
    default List<Long> sizes(List<String> hashes) {
        return hashes.stream()
                .map(hash -> {
                    Set<ByteBuffer> fields = new HashSet<>();
                    scan(hash, (field, value) -> fields.add(ByteBuffer.wrap(field)));
                    return (long) fields.size();
                })
                .toList();
    }

    /**
     * Whether eviction or another client may delete a single hash. A run then checks {@link #sizes} at every commit, so
     * that must be cheap.
     */
    default boolean canLoseHashes() {
        return false;
    }

    /** The names of all hashes. May be slow: it is for the first start and for {@code reset}. */
    Set<String> hashes();

    /**
     * Applies all of the changes, durably, or none. Never sends them twice: after an {@link Outage} the caller reads
     * the store to learn whether they took effect.
     *
     * @return false, having changed nothing, if the guard does not hold
     */
    boolean apply(Changes changes);

    /** Whether {@link #apply} does {@link Changes#renames} and checks all {@link Changes#guards}, as recounts need. */
    default boolean canSwap() {
        return false;
    }

    /** The store's streams, if it has any. Only a store that has them is given {@link Changes#appends}. */
    default Optional<Streams> streams() {
        return Optional.empty();
    }

    /**
     * The user's own keys, if the store can write them. Only such a store is given a {@link Changes#userKey}, scores or
     * expected sizes.
     */
    default Optional<UserKeys> userKeys() {
        return Optional.empty();
    }

    /** Throws a {@link Refusal} if the store is set up in a way that would lose counts. Called when a run starts. */
    default void verify() {}

    /** Why a write would be refused now, although the store can be read. It changes nothing. */
    default Optional<String> writeRefusal() {
        return Optional.empty();
    }

    /** What an operator should know about the store's present state, a sentence each. Called for every status. */
    default List<String> notices() {
        return List.of();
    }

    @Override
    void close();

    /** Lists of entries that other programs can follow. A stream is named, listed and dropped as a hash is. */
    interface Streams {
        /** Throws a {@link Refusal} if an entry could not be appended to this stream. It changes nothing. */
        void verify(String stream);

        /** The entries, oldest first. */
        List<Map<String, String>> entries(String stream);

        /**
         * The entries that follow those of an earlier call. It gives all that the stream has if it cannot tell, as after it has gone back.
         *
         * @param cursor empty text at first, and then {@link Tail#cursor}
         */
        default Tail after(String stream, String cursor) {
            return new Tail(entries(stream), "");
        }

        /** The latest entries of a stream, and where they end. */
        record Tail(List<Map<String, String>> entries, String cursor) {}
    }

    /** Keys beside the pipeline's own hashes. {@link #hashes} does not list them. */
    interface UserKeys {

        /** Throws a {@link Refusal} with advice if a commit could not write this key. It changes nothing. */
        void verify(String key, Publication.Type type);

        /** How many fields or members each of these has, or -1 for one of another type. */
        List<Long> sizes(List<String> names, Publication.Type type);

        /**
         * Reads some rows of a key that has this type or does not exist. A row that exists throughout is on at least
         * one page.
         *
         * @param cursor empty text for the first page, and then {@link Page#next}
         */
        Page page(String name, Publication.Type type, String cursor);

        /**
         * Some fields of a hash with their values, or some members of a sorted set with their scores, as text.
         *
         * @param next is empty after the last page
         */
        record Page(Map<String, String> rows, String next) {}
    }

    /** Some fields of one hash. */
    record Fields(String hash, List<byte[]> names) {}

    /** How to reach a store. It travels to executors, and its {@code toString} names the store without a password. */
    @FunctionalInterface
    interface Provider extends Serializable {
        /** Opens the store without any I/O. The connection is made on first use. */
        Store open();

        /**
         * Whether other machines can open the same store. If so, executors keep the state of limits, and otherwise the
         * driver does.
         */
        default boolean isShared() {
            return false;
        }
    }
}
