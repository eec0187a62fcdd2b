package dev.clicksieve.storage.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.storage.hashes.VarInts;
import java.nio.ByteBuffer;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NumberBytesTest {
    @Property(seed = "30", tries = 300)
    void aNumberIsReadTheSameWhateverStandsAroundIt(@ForAll long seed) {
        Random random = new Random(seed);
        long number = random.nextLong() >>> random.nextInt(Long.SIZE) >>> random.nextInt(2);
        int from = random.nextInt(4);
        int to = from + LittleEndian.lengthOf(number);
        byte[] bytes = new byte[to + random.nextInt(10)];
        random.nextBytes(bytes);

        LittleEndian.write(number, bytes, from, to);

        assertThat(LittleEndian.read(bytes, from, to)).isEqualTo(number);
    }

    @Property(seed = "30", tries = 300)
    void aVarIntTakesAsManyBytesAsWasSaid(@ForAll long seed) {
        Random random = new Random(seed);
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        ByteBuffer bytes = ByteBuffer.allocate(VarInts.lengthOf(number));

        VarInts.write(bytes, number);

        assertThat(bytes.remaining()).isZero();
        assertThat(VarInts.read(bytes.flip())).isEqualTo(number);
    }
}
