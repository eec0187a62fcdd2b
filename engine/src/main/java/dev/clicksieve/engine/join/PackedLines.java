package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;

/**
 * Held lines that come straight from their logs, in a few large arrays. As objects, the clicks of a batch would cost the
 * collector more than it costs to pack them. Each {@link #get} makes a new line.
 */
final class PackedLines extends AbstractList<HeldLine> implements RandomAccess, Serializable {

    private static final int MOST_CHUNK_BYTES = 256 * 1024;
    private static final int KEY_BYTES = Integer.BYTES + 2 * Long.BYTES;
    private static final int HEAD_BYTES = 3 * Long.BYTES + KEY_BYTES + 2 * Integer.BYTES;

    private final List<Pairing> pairings;
    private final List<HeldLine.Log> logs = new ArrayList<>();
    private final List<byte[]> chunks = new ArrayList<>(List.of(new byte[0]));

    /** For each line: the index of its log, that of its chunk, and where it starts there. */
    private int[] places = new int[3 * 16];

    private int size;
    private int usedOfLastChunk;

    /** The lines have sought no partner in the joins before this one. */
    PackedLines(int join) {
        this.pairings = Collections.nCopies(join, Pairing.NOT_SOUGHT);
    }

    @Override
    public boolean add(HeldLine line) {
        if (logs.isEmpty() || !logs.get(logs.size() - 1).equals(line.log())) {
            logs.add(line.log());
        }
        ByteBuffer out = begin(HEAD_BYTES + line.laterKeys().size() * (Integer.BYTES + KEY_BYTES) + line.text().length);
        out.putLong(line.offset()).putLong(line.millis()).putLong(line.id());
        out.putInt(line.text().length).put(line.text());
        write(line.key(), out).putInt(line.laterKeys().size());
        line.laterKeys().forEach(later -> write(later.key(), out.putInt(later.join())));
        return true;
    }

    @Override
    public HeldLine get(int index) {
        ByteBuffer in = GrowingBuffer.wrap(chunks.get(places[3 * index + 1])).position(places[3 * index + 2]);
        long offset = in.getLong();
        long millis = in.getLong();
        long id = in.getLong();
        byte[] text = new byte[in.getInt()];
        HashedKey key = readKey(in.get(text));
        HeldLine.LaterKey[] laterKeys = new HeldLine.LaterKey[in.getInt()];
        Arrays.setAll(laterKeys, unused -> new HeldLine.LaterKey(in.getInt(), readKey(in)));
        return new HeldLine(logs.get(logOf(index)), offset, millis, id, text, null, pairings, key, List.of(laterKeys));
    }

    @Override
    public int size() {
        return size;
    }

    /** A number that rises wherever a line has another log than the line before. */
    int logOf(int index) {
        return places[3 * index];
    }

    /** Gives the next line its place. The chunks grow, so that a small part takes little memory. */
    private ByteBuffer begin(int bytes) {
        int room = chunks.get(chunks.size() - 1).length;
        if (usedOfLastChunk + bytes > room) {
            chunks.add(new byte[Math.max(bytes, Math.min(MOST_CHUNK_BYTES, 4 * room))]);
            usedOfLastChunk = 0;
        }
        places = 3 * size < places.length ? places : Arrays.copyOf(places, 2 * places.length);
        places[3 * size] = logs.size() - 1;
        places[3 * size + 1] = chunks.size() - 1;
        places[3 * size + 2] = usedOfLastChunk;
        size++;
        usedOfLastChunk += bytes;
        return GrowingBuffer.wrap(chunks.get(chunks.size() - 1)).position(usedOfLastChunk - bytes);
    }

    private static ByteBuffer write(HashedKey key, ByteBuffer out) {
        return out.putInt(key.shard()).putLong(key.high()).putLong(key.low());
    }

    private static HashedKey readKey(ByteBuffer in) {
        return new HashedKey(in.getInt(), in.getLong(), in.getLong());
    }
}
