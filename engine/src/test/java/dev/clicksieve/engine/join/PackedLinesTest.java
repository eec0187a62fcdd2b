package dev.clicksieve.engine.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Pairing;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PackedLinesTest {
    @Property(seed = "30", tries = 40)
    void everyLineComesBackAsItWasAdded(@ForAll long seed) {
        Random random = new Random(seed);
        List<HeldLine> added =
                Stream.generate(() -> anyLine(random)).limit(random.nextInt(60)).toList();
        PackedLines packed = new PackedLines(1);
        packed.addAll(added);

        assertThat(packed)
                .usingRecursiveComparison()
                .withEqualsForType(Arrays::equals, byte[].class)
                .isEqualTo(added);
        for (int i = 1; i < added.size(); i++) {
            assertThat(packed.logOf(i) == packed.logOf(i - 1))
                    .isEqualTo(added.get(i).log().equals(added.get(i - 1).log()));
        }
    }

    /** Now and then its text is longer than a chunk. */
    private static HeldLine anyLine(Random random) {
        byte[] text = new byte[random.nextInt(random.nextInt(100) == 0 ? 600_000 : 400)];
        random.nextBytes(text);
        return new HeldLine(
                new HeldLine.Log("clicks", "log-" + random.nextInt(2), "", null),
                random.nextLong(),
                random.nextLong(),
                random.nextLong(),
                text,
                null,
                List.of(Pairing.NOT_SOUGHT),
                anyKey(random),
                IntStream.range(2, 2 + random.nextInt(3))
                        .mapToObj(join -> new HeldLine.LaterKey(join, anyKey(random)))
                        .toList());
    }

    private static HashedKey anyKey(Random random) {
        return random.nextInt(5) == 0
                ? HeldLine.NO_KEY
                : new HashedKey(random.nextInt(32), random.nextLong(), random.nextLong());
    }
}
