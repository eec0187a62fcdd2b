package dev.clicksieve.adapters.redis;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** Each stream is a Redis stream, under the pipeline's prefix. {@link RedisTransaction} appends to them. */
record RedisStreams(RedisAddress address, RedisLink link) implements Store.Streams {
    private static final int PAGE = 2000;

    /** Redis checks permissions when it queues a command, so an entry is queued and then discarded. */
    @Override
    public void verify(String stream) {
        requireStream(stream);
        var unused = link.execute(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            try {
                commands.send(Command.MULTI).replies();
                return commands.send(Command.XADD, stream, "*", "type", "trial")
                        .send(Command.DISCARD)
                        .replies();
            } catch (JedisDataException e) {
                if (RedisCommands.isOutOfMemory(e)) {
                    return List.of();
                } else if (String.valueOf(e.getMessage()).startsWith("NOPERM")) {
                    throw new Refusal(
                            address + " does not let this user add to the stream " + address.prefix + stream
                                    + "; add +xadd, +xrange and +discard to the user's ACL",
                            e);
                }
                throw e;
            }
        });
    }

    @Override
    public List<Map<String, String>> entries(String stream) {
        requireStream(stream);
        Map<String, Map<String, String>> byId = new LinkedHashMap<>();
        List<?> page;
        String last = "-";
        do {
            String from = last;
            page = (List<?>) link.execute(connection -> new RedisCommands(connection, address)
                    .send(Command.XRANGE, stream, from, "+", "COUNT", String.valueOf(PAGE))
                    .replies()
                    .get(0));
            for (Object entry : page) {
                Map<String, String> fields = new LinkedHashMap<>();
                RedisStore.pairs(
                        ((List<?>) entry).get(1),
                        (name, value) -> fields.put(RedisStore.text(name), RedisStore.text(value)));
                last = RedisStore.text(((List<?>) entry).get(0));
                byId.put(last, fields);
            }
        } while (page.size() == PAGE);
        return List.copyOf(byId.values());
    }

    private void requireStream(String stream) {
        var unused = link.execute(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            commands.requireType(
                    stream, commands.send(Command.TYPE, stream).replies().get(0), "stream");
            return true;
        });
    }
}
