package dev.clicksieve.adapters.spark.lines;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts many lines into one array, each after its length. Spark caches that many times faster than the lines one by one. */
public final class LineChunks {
    private static final int CHUNK_BYTES = 256 * 1024;

    private LineChunks() {}

    public static Iterator<byte[]> of(Iterator<byte[]> lines) {
        return new AbstractIterator<>() {
            @Override
            protected byte @Nullable [] computeNext() {
                return lines.hasNext() ? nextChunkOf(lines) : endOfData();
            }
        };
    }

    public static Iterator<byte[]> linesIn(Iterator<byte[]> chunks) {
        return Iterators.concat(Iterators.transform(chunks, chunk -> linesIn(ByteBuffer.wrap(chunk))));
    }

    private static byte[] nextChunkOf(Iterator<byte[]> lines) {
        List<byte[]> taken = new ArrayList<>();
        int bytes = 0;
        while (bytes < CHUNK_BYTES && lines.hasNext()) {
            byte[] line = lines.next();
            taken.add(line);
            bytes += Integer.BYTES + line.length;
        }
        ByteBuffer chunk = ByteBuffer.allocate(bytes);
        taken.forEach(line -> chunk.putInt(line.length).put(line));
        return chunk.array();
    }

    private static Iterator<byte[]> linesIn(ByteBuffer chunk) {
        List<byte[]> lines = new ArrayList<>();
        while (chunk.hasRemaining()) {
            byte[] line = new byte[chunk.getInt()];
            chunk.get(line);
            lines.add(line);
        }
        return lines.iterator();
    }
}
