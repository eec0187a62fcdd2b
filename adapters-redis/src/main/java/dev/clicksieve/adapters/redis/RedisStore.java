package dev.clicksieve.adapters.redis;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Each hash is a Redis hash, under the pipeline's prefix. The braces in the prefix keep them all in one Cluster slot.
 */
record RedisStore(RedisAddress address, RedisLink link) implements Store {

    private static final Pattern GLOB_SPECIAL = Pattern.compile("[*?\\[\\]\\\\]");
    private static final String EVICTS =
            " has an allkeys eviction policy, which can delete counts; set maxmemory-policy to noeviction";

    @Override
    public List<List<byte[]>> get(List<Fields> wanted) {
        if (wanted.stream().allMatch(fields -> fields.names().isEmpty())) {
            return wanted.stream().map(fields -> List.<byte[]>of()).toList();
        }
        Iterator<Object> replies = link.read(commands ->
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
        return Replies.pairs(ask(Command.HGETALL, hash));
    }

    @Override
    public void scan(String hash, BiConsumer<byte[], byte[]> visitor) {
        ScanPage.all(cursor -> ScanPage.of(ask(Command.HSCAN, hash, cursor, "COUNT", ScanPage.SIZE)))
                .forEach(page -> Replies.forEachPair(page.items(), visitor));
    }

    @Override
    public void scanFor(String hash, String text, BiConsumer<byte[], byte[]> visitor) {
        String pattern = "*" + GLOB_SPECIAL.matcher(text).replaceAll("\\\\$0") + "*";
        ScanPage.all(cursor -> ScanPage.of(ask(Command.HSCAN, hash, cursor, "MATCH", pattern, "COUNT", ScanPage.SIZE)))
                .forEach(page -> Replies.forEachPair(page.items(), visitor));
    }

    @Override
    public boolean has(String hash) {
        return (Long) ask(Command.EXISTS, hash) > 0;
    }

    @Override
    public List<Long> sizes(List<String> hashes) {
        return link.read(commands -> hashes.forEach(hash -> commands.send(Command.HLEN, hash))).stream()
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
        for (ScanPage page : ScanPage.all(cursor ->
                ScanPage.of(link.ask(Command.SCAN, cursor, "MATCH", address.prefix + "*", "COUNT", ScanPage.SIZE)))) {
            page.texts().forEach(key -> hashes.add(key.substring(address.prefix.length())));
        }
        return hashes;
    }

    @Override
    public boolean apply(Changes changes) {
        return link.execute(connection -> {
            try {
                return new RedisTransaction(new RedisCommands(connection, address), changes).run();
            } catch (JedisDataException e) {
                if (changes.appliesWhenFull() && Replies.isOutOfMemory(e)) {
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
        if (memory().filter(RedisStore::evictsAnyKey).isPresent()) {
            throw new Refusal(address + EVICTS);
        }
    }

    @Override
    public Optional<String> writeRefusal() {
        return link.run(commands -> {
            List<Object> replies = commands.tryOut(writes -> writes.send(Command.HSET, "", "field", "value"));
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
        return memory().map(this::noticesOf)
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
                if (Replies.isError(e, "NOPERM|ERR unknown command")) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private static boolean evictsAnyKey(Map<String, String> memory) {
        return memory.getOrDefault("maxmemory_policy", "").startsWith("allkeys-");
    }

    private List<String> noticesOf(Map<String, String> memory) {
        List<String> notices = new ArrayList<>(evictsAnyKey(memory) ? List.of(address + EVICTS) : List.of());
        long most = Long.parseLong(memory.getOrDefault("maxmemory", "0"));
        if (most > 0 && Long.parseLong(memory.getOrDefault("used_memory", "0")) >= most) {
            notices.add(address + " has used all of its maxmemory, so lines wait in the source;"
                    + " raise it, or shorten a count's keep or a limit's remember");
        }
        return notices;
    }

    private Object ask(Command command, String hash, String... arguments) {
        return link.read(commands -> commands.send(command, hash, arguments)).get(0);
    }
}
