package dev.clicksieve.storage.state;

import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Trail;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.storage.hashes.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** How a value is written in a {@link Segment}. Each has at least one byte, except for an empty list of bans. */
interface ValueCodec<V> {
    /** Each ban is its start and its end, in epoch milliseconds. */
    ValueCodec<BanSpans> BANS = new ValueCodec<>() {
        @Override
        public byte[] write(BanSpans all) {
            List<BanSpan> bans = all.spans();
            ByteBuffer out = ByteBuffer.allocate(2 * Long.BYTES * bans.size());
            bans.forEach(ban ->
                    out.putLong(ban.from().toEpochMilli()).putLong(ban.until().toEpochMilli()));
            return out.array();
        }

        @Override
        public BanSpans read(byte[] stored) {
            List<BanSpan> bans = new ArrayList<>();
            for (ByteBuffer in = ByteBuffer.wrap(stored); in.hasRemaining(); ) {
                bans.add(new BanSpan(Instant.ofEpochMilli(in.getLong()), Instant.ofEpochMilli(in.getLong())));
            }
            return BanSpans.of(bans);
        }
    };

    byte[] write(V value);

    V read(byte[] stored);

    static ValueCodec<Usage> ofUsage(Limit limit, long window) {
        return limit.slides() ? new OfTimes(window * 1000) : limit.keepsSpend() ? new OfSpend() : new OfClicks();
    }

    /** Twice the clicks that have passed, and one more if the key has exceeded the limit. */
    record OfClicks() implements ValueCodec<Usage> {
        @Override
        public byte[] write(Usage usage) {
            Usage.Clicks clicks = (Usage.Clicks) usage;
            long number = 2 * clicks.passed() + (clicks.isExceeded() ? 1 : 0);
            byte[] stored = new byte[LittleEndian.lengthOf(number)];
            LittleEndian.write(number, stored, 0, stored.length);
            return stored;
        }

        @Override
        public Usage read(byte[] stored) {
            long number = LittleEndian.read(stored, 0, stored.length);
            return new Usage.Clicks(number / 2, number % 2 == 1);
        }
    }

    /**
     * The sum, then each trail that is not empty, and then each maximum that has been exceeded, as text with spaces
     * between them. A trail is a letter for its clicks, in upper case if it is blocking, and its times in base 36.
     */
    record OfSpend() implements ValueCodec<Usage> {
        private static final String PRICED = "p";
        private static final String FREE = "f";
        private static final int RADIX = 36;

        @Override
        public byte[] write(Usage usage) {
            Usage.Spend spend = (Usage.Spend) usage;
            StringBuilder text = new StringBuilder(spend.sum().toString());
            append(PRICED, spend.ofPriced(), text);
            append(FREE, spend.ofFree(), text);
            spend.exceededMaxes().forEach(max -> text.append(' ').append(max));
            return Values.of(text.toString());
        }

        @Override
        public Usage read(byte[] stored) {
            Deque<String> words = new ArrayDeque<>(List.of(Values.text(stored).split(" ", -1)));
            BigDecimal sum = new BigDecimal(words.remove());
            Trail ofPriced = takeTrail(PRICED, words);
            Trail ofFree = takeTrail(FREE, words);
            return new Usage.Spend(sum, List.copyOf(words), ofPriced, ofFree);
        }

        private static void append(String letter, Trail trail, StringBuilder text) {
            if (!trail.equals(Trail.NONE)) {
                text.append(' ')
                        .append(trail.isBlocking() ? letter.toUpperCase(Locale.ROOT) : letter)
                        .append(Long.toString(trail.latest(), RADIX))
                        .append(trail.turnedAt() == Long.MIN_VALUE ? "" : "," + Long.toString(trail.turnedAt(), RADIX));
            }
        }

        private static Trail takeTrail(String letter, Deque<String> words) {
            if (words.isEmpty() || !words.element().regionMatches(true, 0, letter, 0, 1)) {
                return Trail.NONE;
            }
            String word = words.remove();
            String[] times = word.substring(1).split(",", 2);
            long turnedAt = times.length > 1 ? Long.parseLong(times[1], RADIX) : Long.MIN_VALUE;
            return new Trail(Long.parseLong(times[0], RADIX), turnedAt, !word.startsWith(letter));
        }
    }

    /** A leaf is the milliseconds since the time before, or since the window's start, each after a byte that gives its length. A branch is a byte that is no length, its shift, its start and its counts. */
    record OfTimes(long windowMillis) implements ValueCodec<Usage> {
        private static final byte BRANCH = -1;

        @Override
        public byte[] write(Usage usage) {
            return usage instanceof Usage.Branch branch
                    ? writeBranch(branch)
                    : writeLeaf(((Usage.Times) usage).millis());
        }

        @Override
        public Usage read(byte[] stored) {
            return stored[0] == BRANCH ? readBranch(ByteBuffer.wrap(stored).position(1)) : readLeaf(stored);
        }

        private byte[] writeLeaf(long[] times) {
            int bytes = times.length;
            for (int i = 0; i < times.length; i++) {
                bytes += LittleEndian.lengthOf(stepTo(i, times));
            }
            byte[] stored = new byte[bytes];
            for (int i = 0, at = 0; i < times.length; i++, at += 1 + stored[at]) {
                stored[at] = (byte) LittleEndian.lengthOf(stepTo(i, times));
                LittleEndian.write(stepTo(i, times), stored, at + 1, at + 1 + stored[at]);
            }
            return stored;
        }

        private long stepTo(int index, long[] times) {
            return times[index] - (index == 0 ? windowMillis : times[index - 1]);
        }

        private Usage readLeaf(byte[] stored) {
            long[] times = new long[stored.length];
            int size = 0;
            long time = windowMillis;
            for (int at = 0; at < stored.length; at += 1 + stored[at]) {
                time += LittleEndian.read(stored, at + 1, at + 1 + stored[at]);
                times[size++] = time;
            }
            return new Usage.Times(Arrays.copyOf(times, size));
        }

        private static byte[] writeBranch(Usage.Branch branch) {
            ByteBuffer out = ByteBuffer.allocate(2 + (1 + Usage.Branch.CHILDREN) * Long.BYTES);
            out.put(BRANCH)
                    .put((byte) branch.shift())
                    .putLong(branch.from())
                    .asLongBuffer()
                    .put(branch.counts());
            return out.array();
        }

        private static Usage readBranch(ByteBuffer in) {
            int shift = in.get();
            long from = in.getLong();
            long[] counts = new long[Usage.Branch.CHILDREN];
            in.asLongBuffer().get(counts);
            return new Usage.Branch(from, shift, counts);
        }
    }
}
