package dev.clicksieve.adapters.redis;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Publication;
import java.util.List;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** The user's own hashes and sorted sets. {@link RedisTransaction} writes them. */
record RedisUserKeys(RedisAddress address, RedisLink link) implements Store.UserKeys {

    /** Redis checks permissions and Cluster slots when it queues a command, so each command is queued and then discarded. */
    @Override
    public void verify(String key, Publication.Type type) {
        String name = Changes.userKey(key);
        var unused = link.execute(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            commands.send(Command.MULTI).replies();
            commands.rename("", name);
            commands.send(type == Publication.Type.HASH ? Command.HSET : Command.ZADD, name, "0", "0")
                    .send(sizeCommandOf(type), name)
                    .send(Command.UNLINK, name)
                    .send(Command.DISCARD)
                    .uncheckedReplies()
                    .forEach(reply -> requireAllowed(key, type, reply));
            return true;
        });
    }

    private void requireAllowed(String key, Publication.Type type, Object reply) {
        String error = reply instanceof JedisDataException failure ? String.valueOf(failure.getMessage()) : "";
        if (error.startsWith("CROSSSLOT")) {
            String tag = address.prefix.substring(address.prefix.indexOf('{'), address.prefix.indexOf('}') + 1);
            throw new Refusal("the key " + key
                    + " lies in another Cluster slot than the pipeline, so one commit cannot write both; start the key with "
                    + tag);
        } else if (error.startsWith("NOPERM")) {
            throw new Refusal(address + " does not let this user publish the key " + key + "; add ~"
                    + key.replaceAll("\\d+", "*") + " +rename +unlink +discard "
                    + (type == Publication.Type.HASH ? "+@hash" : "+@sortedset") + " to the user's ACL");
        }
    }

    @Override
    public List<Long> sizes(List<String> names, Publication.Type type) {
        return link.execute(connection -> {
            RedisCommands commands = new RedisCommands(connection, address);
            names.forEach(name -> commands.send(sizeCommandOf(type), name));
            return commands.uncheckedReplies().stream()
                    .map(RedisUserKeys::sizeIn)
                    .toList();
        });
    }

    static Command sizeCommandOf(Publication.Type type) {
        return type == Publication.Type.HASH ? Command.HLEN : Command.ZCARD;
    }

    /** Returns -1 for a key of another type. */
    static long sizeIn(Object reply) {
        if (reply instanceof JedisDataException error
                && !String.valueOf(error.getMessage()).startsWith("WRONGTYPE")) {
            throw error;
        }
        return reply instanceof Long size ? size : -1;
    }
}
