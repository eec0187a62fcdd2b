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
import java.util.Set;
import java.util.function.BiConsumer;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAccessControlException;

/** Each hash is a Redis hash, under the pipeline's prefix. The braces in the prefix keep them all in one Cluster slot. */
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
        return link.talk(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            wanted.forEach(fields -> commands.sendInPieces(Command.HMGET, fields.hash(), fields.names()));
            Iterator<Object> replies = commands.replies().iterator();
            List<List<byte[]>> found = new ArrayList<>();
            for (Fields fields : wanted) {
                List<byte[]> values = new ArrayList<>(fields.names().size());
                while (values.size() < fields.names().size()) {
                    ((List<?>) replies.next()).forEach(value -> values.add(value == null ? ABSENT : (byte[]) value));
                }
                found.add(values);
            }
            return found;
        });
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
    public Set<String> hashes() {
        Set<String> hashes = new HashSet<>();
        String cursor = "0";
        do {
            String from = cursor;
            List<?> page = (List<?>) link.talk(connection -> {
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
        return link.talk(connection -> new RedisTransaction(new RedisCommands(connection, address), changes).run());
    }

    @Override
    public void verify() {
        String memory = link.talk(connection -> {
            try {
                connection.sendCommand(Command.INFO, "memory");
                return connection.getBulkReply();
            } catch (JedisAccessControlException mayNotAsk) {
                return "";
            }
        });
        if (memory.contains("maxmemory_policy:allkeys-")) {
            throw new Refusal(address
                    + " has an allkeys eviction policy, which can delete counts; set maxmemory-policy to noeviction");
        }
    }

    @Override
    public void close() {
        link.close();
    }

    private Object ask(Command command, String hash, String... arguments) {
        return link.talk(connection -> new RedisCommands(connection, address)
                .send(command, hash, arguments)
                .replies()
                .get(0));
    }

    private static void pairs(Object reply, BiConsumer<byte[], byte[]> visitor) {
        List<?> flat = (List<?>) reply;
        for (int i = 0; i < flat.size(); i += 2) {
            visitor.accept((byte[]) flat.get(i), (byte[]) flat.get(i + 1));
        }
    }

    static String text(Object bytes) {
        return new String((byte[]) bytes, UTF_8);
    }
}
