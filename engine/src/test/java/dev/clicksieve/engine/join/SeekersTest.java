package dev.clicksieve.engine.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.List;
import net.jqwik.api.Example;

class SeekersTest {
    private static final long DIGEST = 7;
    private static final PartPlaces PLACES =
            new PartPlaces.OfRows(DIGEST, new long[] {10, 11, 12, 13, 14}, new long[] {0, 1, 2, 3, 4});

    private final Seekers seekers = seekersFrom("a.log", "a.log", "a.log", "b.log", "b.log");

    @Example
    void matchedLinesGoOnByLogAndTheDriverTakesOverTheOthers() {
        Pairing accented = new Pairing(Pairing.Kind.MATCHED, -5, "Köln");
        Pairing withoutFields = new Pairing(Pairing.Kind.MATCHED, 9, "");
        GrowingBuffer oneShard = new GrowingBuffer();
        GrowingBuffer another = new GrowingBuffer();
        Answers.write(2, accented, oneShard);
        Answers.write(3, Pairing.TOO_LATE, oneShard);
        Answers.write(4, accented, oneShard);
        Answers.write(0, withoutFields, another);

        Seekers.Answered answered =
                seekers.given(new Answers(0, 0, PLACES, List.of(oneShard.toArray(), another.toArray())));

        assertThat(answered.matchedByLog().stream()
                        .map(log -> log.stream().map(HeldLine::offset).toList()))
                .containsExactly(List.of(0L, 2L), List.of(4L));
        assertThat(answered.matchedByLog().get(0)).flatMap(HeldLine::pairings).containsExactly(withoutFields, accented);
        assertThat(answered.summary().orders()).containsExactly(10, 12, 14);
        assertThat(answered.summary().ties()).containsExactly(0, 2, 4);
        assertThat(answered.summary().others())
                .extracting(Seekers.Unmatched::order, Seekers.Unmatched::pairing)
                .containsExactly(tuple(11L, Pairing.UNMATCHED), tuple(13L, Pairing.TOO_LATE));
    }

    @Example
    void withoutAnAnswerEveryLineIsUnmatched() {
        Seekers.Answered answered = seekers.given(new Answers(0, 0, PLACES, List.of()));

        assertThat(answered.matchedByLog()).isEmpty();
        assertThat(answered.summary().others())
                .hasSize(5)
                .extracting(Seekers.Unmatched::pairing)
                .containsOnly(Pairing.UNMATCHED);
    }

    @Example
    void answersToOtherRowsAreRefused() {
        Answers ofAnotherReading =
                new Answers(0, 0, new PartPlaces.OfRows(DIGEST + 1, new long[5], new long[5]), List.of());

        assertThatThrownBy(() -> seekers.given(ofAnotherReading)).hasMessageContaining("changed between two readings");
    }

    /** Each line has its row as its offset. */
    private static Seekers seekersFrom(String... origins) {
        HeldLines<PackedLines> held = new HeldLines<>(new PackedLines(0));
        for (int row = 0; row < origins.length; row++) {
            HeldLine.Log log = new HeldLine.Log("clicks", origins[row], "", null);
            held.add(
                    new HeldLine(log, row, 0, row, new byte[1], null, List.of(), new HashedKey(0, 0, row), List.of()),
                    row,
                    0);
        }
        return new Seekers(held, DIGEST);
    }
}
