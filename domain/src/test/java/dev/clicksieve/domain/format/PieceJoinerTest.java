package dev.clicksieve.domain.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PieceJoinerTest {
    private static final String DOCKER = "{\"log\":\"a \\\"b\\\"\\n\",\"stream\":\"stdout\"}";
    private static final String CRI = "2024-01-31T15:04:05.1Z stdout F a P";
    private static final String NOISE = "\\\"n PF";

    @Test
    void wholeLinesAreSeenToHaveNoPiece() {
        assertThat(PieceJoiner.mayHavePieces(Wrapper.DOCKER, DOCKER + "\n" + DOCKER + "\n"))
                .isFalse();
        assertThat(PieceJoiner.mayHavePieces(Wrapper.CRI, CRI + "\r\n" + CRI)).isFalse();
        assertThat(PieceJoiner.mayHavePieces(Wrapper.SYSLOG, "anything\n")).isFalse();
    }

    @Property(seed = "27", tries = 20_000)
    void theQuickTestMissesNoPiece(@ForAll long seed) {
        Random random = new Random(seed);
        Wrapper wrapper = List.of(Wrapper.DOCKER, Wrapper.CRI).get(random.nextInt(2));
        String whole = wrapper == Wrapper.DOCKER ? DOCKER : CRI;
        StringBuilder line = new StringBuilder(whole);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(line.length());
            line.replace(at, at + random.nextInt(3), String.valueOf(NOISE.charAt(random.nextInt(NOISE.length()))));
        }

        boolean isPiece =
                new PieceJoiner(Optional.of(wrapper)).take(line.toString()).isEmpty();

        assertThat(isPiece && !PieceJoiner.mayHavePieces(wrapper, whole + "\n" + line + "\n" + whole))
                .as(line.toString())
                .isFalse();
    }
}
