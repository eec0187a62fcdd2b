package dev.clicksieve.storage.history;

import dev.clicksieve.application.order.Round;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.hashes.VarInts;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Consecutive rounds, as one stored value of variable-length numbers. A round is twice its number of logs, the step to the start
 * of its times and their length. If the first number is odd, its settling follows: its flags, the step to its clock, and the
 * time of its last line.
 * Each log follows as its index in the page and the step to its end. Between those, a log's first round has its start and its name.
 */
final class RoundPage {
    private static final List<Tick.Logs> LOGS = List.of(Tick.Logs.DOWN, Tick.Logs.BEHIND, Tick.Logs.CAUGHT_UP);

    private RoundPage() {}

    static byte[] write(List<Round> rounds) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Map<String, Integer> indexes = new HashMap<>();
        Map<String, Long> ends = new HashMap<>();
        long second = 0;
        long now = 0;
        for (Round round : rounds) {
            Round.Settling settling = round.settling();
            VarInts.write(
                    out,
                    2L * round.reaches().size() + (settling == null ? 0 : 1),
                    round.times().from() - second,
                    round.times().to() - round.times().from());
            second = round.times().from();
            if (settling != null) {
                write(settling, now, out);
                now = settling.tick().now();
            }
            for (Round.Reach reach : round.reaches()) {
                VarInts.write(out, indexes.computeIfAbsent(reach.log(), unused -> indexes.size()));
                if (!ends.containsKey(reach.log())) {
                    VarInts.write(out, reach.from());
                    VarInts.writeBytes(out, Values.of(reach.log()));
                }
                VarInts.write(out, reach.to() - ends.getOrDefault(reach.log(), reach.from()));
                ends.put(reach.log(), reach.to());
            }
        }
        return out.toByteArray();
    }

    static List<Round> read(byte[] stored) {
        List<Round> rounds = new ArrayList<>();
        List<Round.Reach> latest = new ArrayList<>();
        long second = 0;
        long now = 0;
        for (ByteBuffer in = ByteBuffer.wrap(stored); in.hasRemaining(); ) {
            long logs = VarInts.read(in);
            second += VarInts.read(in);
            TimeSpan times = new TimeSpan(second, second + VarInts.read(in));
            Round.Settling settling = logs % 2 == 0 ? null : readSettling(in, now);
            now = settling == null ? now : settling.tick().now();
            List<Round.Reach> reaches = new ArrayList<>();
            while (reaches.size() < logs / 2) {
                reaches.add(readReach(in, latest));
            }
            rounds.add(new Round(reaches, times, settling));
        }
        return rounds;
    }

    /** @param latest the last reach of each log so far, by its index */
    private static Round.Reach readReach(ByteBuffer in, List<Round.Reach> latest) {
        int index = (int) VarInts.read(in);
        if (index == latest.size()) {
            long from = VarInts.read(in);
            latest.add(new Round.Reach(Values.text(VarInts.readBytes(in)), from, from));
        }
        Round.Reach before = latest.get(index);
        latest.set(index, new Round.Reach(before.log(), before.to(), before.to() + VarInts.read(in)));
        return latest.get(index);
    }

    /** The last line matters only if others have been read behind it. */
    private static void write(Round.Settling settling, long clockBefore, ByteArrayOutputStream out) {
        Tick tick = settling.tick();
        VarInts.write(out, 2L * LOGS.indexOf(tick.logs()) + (tick.drains() ? 1 : 0), tick.now() - clockBefore);
        if (tick.logs() == Tick.Logs.BEHIND) {
            VarInts.write(out, settling.lastMillis() - tick.now());
        }
    }

    private static Round.Settling readSettling(ByteBuffer in, long clockBefore) {
        int flags = (int) VarInts.read(in);
        Tick tick = new Tick(clockBefore + VarInts.read(in), flags % 2 == 1, LOGS.get(flags / 2));
        return new Round.Settling(
                tick, tick.logs() == Tick.Logs.BEHIND ? tick.now() + VarInts.read(in) : Round.Settling.NO_LAST_LINE);
    }
}
