package dev.clicksieve.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Each hash is a Redis hash, under the pipeline's prefix. The braces in the prefix keep them all in one Cluster slot.
 */
final class RedisStore implements Store {
    private static final String PAGE = "2000";

    private final RedisAddress address;
    private final RedisLink link;

    RedisStore(RedisAddress address) {
        this.address = address;
        this.link = new RedisLink(address);
    }

    @Override
    public List<List<byte[]>> get(List<Fields> wanted) {
        if (wanted.stream().allMatch(fields -> fields.names().isEmpty())) {
            return wanted.stream().map(fields -> List.<byte[]>of()).toList();
        }
        Iterator<Object> replies = read(commands ->
                        wanted.forEach(fields -> commands.sendInPieces(Command.HMGET, fields.hash(), fields.names())))
                .iterator();
        List<List<byte[]>> found = new ArrayList<>();
        for (Fields fields : wanted) {
            List<byte[]> values = new ArrayList<>(fields.names().size());
            while (values.size() < fields.names().size()) {
                ((List<?>) replies.next()).forEach(value -> values.add(value == null ? ABSENT : (byte[]) value));
            }
            found.add(values);
        }
        return found;
    }

    @Override
    public Map<String, String> entries(String hash) {
        Map<String, String> entries = new HashMap<>();
        pairs(ask(Command.HGETALL, hash), (field, value) -> entries.put(text(field), text(value)));
        return entries;
    }

    @Override
    public void scan(String hash, BiConsumer<byte[], byte[]> visitor) {
        String cursor = "0";
        do {
            List<?> page = (List<?>) ask(Command.HSCAN, hash, cursor, "COUNT", PAGE);
            cursor = text(page.get(0));
            pairs(page.get(1), visitor);
        } while (!cursor.equals("0"));
    }

    @Override
    public boolean has(String hash) {
        return (Long) ask(Command.EXISTS, hash) > 0;
    }

    @Override
    public List<Long> sizes(List<String> hashes) {
        return read(commands -> hashes.forEach(hash -> commands.send(Command.HLEN, hash))).stream()
                .map(Long.class::cast)
                .toList();
    }

    @Override
    public boolean canLoseHashes() {
        return true;
    }

    @Override
    public Set<String> hashes() {
        Set<String> hashes = new HashSet<>();
        String cursor = "0";
        do {
            String from = cursor;
            List<?> page = (List<?>) link.execute(connection -> {
                connection.sendCommand(Command.SCAN, from, "MATCH", address.prefix + "*", "COUNT", PAGE);
                return connection.getOne();
            });
            cursor = text(page.get(0));
            ((List<?>) page.get(1)).forEach(key -> hashes.add(text(key).substring(address.prefix.length())));
        } while (!cursor.equals("0"));
        return hashes;
    }

    @Override
    public boolean apply(Changes changes) {
        return link.execute(connection -> {
            try {
                return new RedisTransaction(new RedisCommands(connection, address), changes).run();
            } catch (JedisDataException e) {
                if (changes.appliesWhenFull() && RedisCommands.isOutOfMemory(e)) {
                    return new RedisScript(address, changes).run(connection);
                }
                throw e;
            }
        });
    }

    @Override
    public boolean canSwap() {
        return true;
    }

    @Override
    public Optional<Streams> streams() {
        return Optional.of(new RedisStreams(address, link));
    }

    @Override
    public Optional<UserKeys> userKeys() {
        return Optional.of(new RedisUserKeys(address, link));
    }

    @Override
    public void verify() {
        memory().flatMap(this::eviction).ifPresent(sentence -> {
            throw new Refusal(sentence);
        });
    }

    /** Redis turns a write down as it queues it, so one is queued and then discarded. */
    @Override
    public Optional<String> writeRefusal() {
        return link.execute(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            commands.send(Command.MULTI).replies();
            List<Object> replies = commands.send(Command.HSET, "", "field", "value")
                    .send(Command.DISCARD)
                    .uncheckedReplies();
            if (replies.get(1) instanceof JedisDataException discardIsDenied) {
                throw discardIsDenied;
            }
            return replies.get(0) instanceof JedisDataException error
                    ? Optional.of(address + " says: " + address.withoutPasswords(String.valueOf(error.getMessage())))
                    : Optional.empty();
        });
    }

    @Override
    public List<String> notices() {
        return memory().map(memory -> Stream.concat(eviction(memory).stream(), fullness(memory).stream())
                        .toList())
                .orElse(List.of(address + " does not let this user run INFO, so its eviction policy"
                        + " cannot be checked; add +info to the user's ACL"));
    }

    @Override
    public void close() {
        link.close();
    }

    /** The server's memory figures by name, unless the user may not ask or the command has been renamed. */
    private Optional<Map<String, String>> memory() {
        return link.execute(connection -> {
            try {
                connection.sendCommand(Command.INFO, "memory");
                return Optional.of(connection
                        .getBulkReply()
                        .lines()
                        .map(line -> line.split(":", 2))
                        .filter(pair -> pair.length == 2)
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, again) -> first)));
            } catch (JedisDataException e) {
                if (String.valueOf(e.getMessage()).matches("(?s)(NOPERM|ERR unknown command).*")) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private Optional<String> eviction(Map<String, String> memory) {
        return Optional.of(
                        address
                                + " has an allkeys eviction policy, which can delete counts; set maxmemory-policy to noeviction")
                .filter(unused -> memory.getOrDefault("maxmemory_policy", "").startsWith("allkeys-"));
    }

    private Optional<String> fullness(Map<String, String> memory) {
        long most = Long.parseLong(memory.getOrDefault("maxmemory", "0"));
        return Optional.of(
                        address
                                + " has used all of its maxmemory, so lines wait in the source; raise it, or shorten a count's keep or a limit's remember")
                .filter(unused -> most > 0 && Long.parseLong(memory.getOrDefault("used_memory", "0")) >= most);
    }

    private Object ask(Command command, String hash, String... arguments) {
        return read(commands -> commands.send(command, hash, arguments)).get(0);
    }

    private List<Object> read(Consumer<RedisCommands> reads) {
        return link.execute(connection -> new RedisCommands(connection, address).readTogether(reads));
    }

    static void pairs(Object reply, BiConsumer<byte[], byte[]> visitor) {
        List<?> flat = (List<?>) reply;
        for (int i = 0; i < flat.size(); i += 2) {
            visitor.accept((byte[]) flat.get(i), (byte[]) flat.get(i + 1));
        }
    }

    static String text(Object bytes) {
        return new String((byte[]) bytes, UTF_8);
    }
}
