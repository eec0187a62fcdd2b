package dev.clicksieve.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ChunkedBufferTest {
    @Property(seed = "30", tries = 40)
    void eachRecordComesBackWholeFromOneChunk(@ForAll long seed) {
        Random random = new Random(seed);
        ChunkedBuffer buffer = new ChunkedBuffer();
        List<String> written = new ArrayList<>();
        for (int record = random.nextInt(2000); record > 0; record--) {
            String text = record + "x".repeat(random.nextInt(random.nextInt(500) == 0 ? 100_000 : 60));
            buffer.withRoom(Integer.BYTES + text.length() + random.nextInt(20))
                    .putInt(text.length())
                    .put(text.getBytes(UTF_8));
            written.add(text);
        }

        assertThat(textsIn(buffer)).isEqualTo(written);
        assertThat(buffer.size())
                .isEqualTo(written.stream()
                        .mapToLong(text -> Integer.BYTES + text.length())
                        .sum());
    }

    @Example
    void aRecordCanBeChangedAfterTheBufferHasGrown() {
        ChunkedBuffer buffer = new ChunkedBuffer();
        ByteBuffer first = buffer.withRoom(5).putInt(1).put((byte) 'a');
        buffer.withRoom(1000).putInt(1).put((byte) 'b');

        first.put(Integer.BYTES, (byte) 'c');

        assertThat(textsIn(buffer)).containsExactly("c", "b");
    }

    private static List<String> textsIn(ChunkedBuffer buffer) {
        List<String> texts = new ArrayList<>();
        byte[][] chunks = buffer.chunks();
        int[] ends = buffer.ends();
        for (int chunk = 0; chunk < chunks.length; chunk++) {
            for (ByteBuffer in = GrowingBuffer.wrap(chunks[chunk]).limit(ends[chunk]); in.hasRemaining(); ) {
                byte[] text = new byte[in.getInt()];
                in.get(text);
                texts.add(new String(text, UTF_8));
            }
        }
        return texts;
    }
}
