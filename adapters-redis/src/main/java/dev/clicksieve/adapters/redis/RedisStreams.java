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

    @Override
    public void verify(String stream) {
        requireStream(stream);
        var unused = link.run(commands -> {
            try {
                return Replies.withoutErrors(
                        commands.tryOut(writes -> writes.send(Command.XADD, stream, "*", "type", "trial")));
            } catch (JedisDataException e) {
                if (Replies.isOutOfMemory(e)) {
                    return List.of();
                } else if (Replies.isError(e, "NOPERM")) {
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
        return List.copyOf(entriesFrom("-", stream).values());
    }

    /** The cursor is an entry's id. Ids are times, so a stream that has gone back never has that one again. */
    @Override
    public Tail after(String stream, String cursor) {
        Map<String, Map<String, String>> byId = entriesFrom(cursor.isEmpty() ? "-" : cursor, stream);
        if (!cursor.isEmpty() && byId.remove(cursor) == null) {
            return after(stream, "");
        }
        return new Tail(List.copyOf(byId.values()), byId.keySet().stream().reduce(cursor, (earlier, later) -> later));
    }

    private Map<String, Map<String, String>> entriesFrom(String first, String stream) {
        requireStream(stream);
        Map<String, Map<String, String>> byId = new LinkedHashMap<>();
        List<?> page;
        String last = first;
        do {
            String from = last;
            page = (List<?>)
                    link.run(commands -> commands.send(Command.XRANGE, stream, from, "+", "COUNT", String.valueOf(PAGE))
                            .replies()
                            .get(0));
            for (Object entry : page) {
                last = Replies.text(((List<?>) entry).get(0));
                Map<String, String> fields = new LinkedHashMap<>();
                Replies.forEachPair(
                        ((List<?>) entry).get(1), (name, value) -> fields.put(Replies.text(name), Replies.text(value)));
                byId.put(last, fields);
            }
        } while (page.size() == PAGE);
        return byId;
    }

    private void requireStream(String stream) {
        var unused = link.run(commands -> {
            commands.requireType(
                    stream, commands.send(Command.TYPE, stream).replies().get(0), "stream");
            return true;
        });
    }
}
