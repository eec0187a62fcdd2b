package dev.clicksieve.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.clicksieve.application.port.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.args.Rawable;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.SafeEncoder;

/** Commands on a pipeline's hashes, sent one after another without waiting for each reply. */
final class RedisCommands {
    /** This is an even number, so that a field and its value stay together. */
    private static final int ARGUMENTS_PER_COMMAND = 4000;

    private final Connection connection;
    private final RedisAddress address;

    /** The hash of each command whose reply is still to be read. */
    private final List<String> awaited = new ArrayList<>();

    RedisCommands(Connection connection, RedisAddress address) {
        this.connection = connection;
        this.address = address;
    }

    RedisCommands send(Command command) {
        connection.sendCommand(command);
        awaited.add("");
        return this;
    }

    RedisCommands send(Command command, String hash, String... arguments) {
        return send(command, hash, List.of(SafeEncoder.encodeMany(arguments)));
    }

    private RedisCommands send(Command command, String hash, List<byte[]> arguments) {
        CommandArguments all =
                new CommandArguments(command).add(address.keyOf(hash).getBytes(UTF_8));
        // Jedis would copy an argument that it is given as an array.
        arguments.forEach(argument -> all.add((Rawable) () -> argument));
        connection.sendCommand(all);
        awaited.add(hash);
        return this;
    }

    void rename(String from, String to) {
        send(Command.RENAME, from, address.keyOf(to));
    }

    void sendInPieces(Command command, String hash, List<byte[]> arguments) {
        pieces(arguments).forEach(piece -> send(command, hash, piece));
    }

    /** Cuts arguments up, so that no one command holds the server for long. */
    static List<List<byte[]>> pieces(List<byte[]> arguments) {
        return Lists.partition(arguments, ARGUMENTS_PER_COMMAND);
    }

    /**
     * Runs reading commands in one transaction, so that their replies are of one moment, and come from the primary
     * even behind a proxy that sends other reads to a replica.
     */
    List<Object> readTogether(Consumer<RedisCommands> reads) {
        try {
            reads.accept(send(Command.MULTI));
            List<String> hashes = List.copyOf(awaited.subList(1, awaited.size()));
            List<Object> replies = send(Command.EXEC).replies();
            return checked(new ArrayList<>((List<?>) replies.get(replies.size() - 1)), hashes);
        } catch (JedisDataException e) {
            if (!Replies.isOutOfMemory(e)) {
                throw e;
            }
            // A full Redis queues no command at all, but still answers each by itself.
            reads.accept(this);
            return replies();
        }
    }

    /**
     * Redis checks permissions, room and Cluster slots when it queues a command. So this queues some writes and then
     * discards them. It returns the reply to each and last that to DISCARD, any of which may be an error.
     */
    List<Object> tryOut(Consumer<RedisCommands> writes) {
        send(Command.MULTI).replies();
        writes.accept(this);
        return send(Command.DISCARD).uncheckedReplies();
    }

    /** Waits for all the replies, any of which may be an error. */
    List<Object> uncheckedReplies() {
        int count = awaited.size();
        awaited.clear();
        return connection.getMany(count);
    }

    /** Waits for all the replies, and throws the first that is an error. */
    List<Object> replies() {
        List<String> hashes = List.copyOf(awaited);
        return checked(uncheckedReplies(), hashes);
    }

    private List<Object> checked(List<Object> replies, List<String> hashes) {
        for (int i = 0; i < replies.size(); i++) {
            if (replies.get(i) instanceof JedisDataException error) {
                throw Replies.isError(error, "WRONGTYPE") ? wrongType(hashes.get(i), "a hash") : error;
            }
        }
        return replies;
    }

    /** Refuses a key for which TYPE has given another type than this one. */
    void requireType(String key, Object reply, String type) {
        if (!Set.of(type, "none").contains(Replies.text(reply))) {
            throw wrongType(key, "a " + type);
        }
    }

    /** Refuses a key for which TYPE has said that it does not exist. */
    void requirePresent(String key, Object reply) {
        if (Replies.text(reply).equals("none")) {
            throw new Refusal(
                    "the key " + address.prefix + key + " has vanished from " + address + ", so nothing was written");
        }
    }

    private Refusal wrongType(String key, String expected) {
        return new Refusal(
                "the key " + address.keyOf(key) + " in " + address + " is not " + expected
                        + "; nothing was written, so restore it, or delete it and accept its loss by running once with --skip-gap");
    }
}
