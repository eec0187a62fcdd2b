package dev.clicksieve.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What the shards of one join have answered to the questions of one part, or to those of the driver.
 *
 * @param part the number of that part
 * @param ofShards each answer is the index of its question, the delay, and the partner's fields after their length; a
 *     question without one is unmatched
 */
public record Answers(int join, int part, PartPlaces places, List<byte[]> ofShards) implements Serializable {

    /** It stands in place of the length of the fields. */
    private static final int TOO_LATE = -1;

    static Answers of(int join, int part, PartPlaces places, List<PartnerResult> ofAllShards) {
        return new Answers(
                join,
                part,
                places,
                ofAllShards.stream()
                        .map(shard -> shard.answers.get(part))
                        .filter(Objects::nonNull)
                        .toList());
    }

    static void write(int question, Pairing pairing, GrowingBuffer answers) {
        byte[] fields = pairing.fields().getBytes(UTF_8);
        answers.withRoom(2 * Integer.BYTES + Long.BYTES + fields.length)
                .putInt(question)
                .putLong(pairing.delayMillis())
                .putInt(pairing.kind() == Pairing.Kind.TOO_LATE ? TOO_LATE : fields.length)
                .put(fields);
    }

    /** The pairing of each of so many questions. */
    Pairing[] pairings(int questions) {
        Pairing[] pairings = new Pairing[questions];
        Arrays.fill(pairings, Pairing.UNMATCHED);
        for (byte[] ofShard : ofShards) {
            for (ByteBuffer in = GrowingBuffer.wrap(ofShard); in.hasRemaining(); ) {
                int question = in.getInt();
                long delay = in.getLong();
                int length = in.getInt();
                String fields = length > 0 ? new String(ofShard, in.position(), length, UTF_8) : "";
                in.position(in.position() + Math.max(0, length));
                pairings[question] =
                        length == TOO_LATE ? Pairing.TOO_LATE : new Pairing(Pairing.Kind.MATCHED, delay, fields);
            }
        }
        return pairings;
    }
}
