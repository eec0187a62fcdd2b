package dev.clicksieve.domain.limit;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.text.Dictionary;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One limit's state for the keys and ban values that one batch touches. The caller fills it in from the store, the
 * {@link Referee} changes it, and the caller writes back what changed.
 */
public final class Allowances {
    private final Limit limit;
    private final Map<Long, Window> windows = new TreeMap<>();
    private final Dictionary suspects = new Dictionary();
    private final Map<Integer, List<BanSpan>> bans = new HashMap<>();
    private final Map<Integer, List<BanSpan>> newBans = new TreeMap<>();

    /** The suspects that have any ban, which spares most clicks a look-up. */
    private final BitSet everBanned = new BitSet();

    private long tooLate;

    /** The keys of one window, numbered from 0. */
    public static final class Window {
        private final Dictionary keys = new Dictionary();
        private final BitSet changed = new BitSet();
        private long[] used = new long[0];
        private int storedKeys;
        private boolean isForgotten;

        public int size() {
            return keys.size();
        }

        public byte[] key(int number) {
            return keys.bytes(number);
        }

        /** How many of the key's clicks have passed; negated once one has gone over. */
        public long used(int number) {
            return used[number];
        }

        public void restore(int number, long stored) {
            used[number] = stored;
            storedKeys += stored == 0 ? 0 : 1;
        }

        /** How many keys the batch has added to those that the store has. */
        public long newKeys() {
            return Arrays.stream(used).filter(clicks -> clicks != 0).count() - storedKeys;
        }

        public boolean isForgotten() {
            return isForgotten;
        }

        /** Says that the store once had this window and has deleted it, so that no click can be judged against it. */
        public void markForgotten() {
            isForgotten = true;
        }

        public IntStream changed() {
            return changed.stream();
        }
    }

    /** One part's own numbers for slots and suspects, translated to the batch's. */
    final class Part {
        private final Claims.OnLimit claims;
        private final Window[] windowOfSlot;
        private final int[] keyOfSlot;
        private final int[] suspectOf;

        private Part(Claims.OnLimit claims) {
            this.claims = claims;
            windowOfSlot = new Window[claims.slots.size()];
            keyOfSlot = new int[claims.slots.size()];
            ByteBuffer slots = ByteBuffer.wrap(claims.slots.text());
            for (int slot = 0; slot < keyOfSlot.length; slot++) {
                int at = claims.slots.start(slot);
                windowOfSlot[slot] = windows.computeIfAbsent(slots.getLong(at), unused -> new Window());
                keyOfSlot[slot] = windowOfSlot[slot].keys.add(claims.keys, slots.getInt(at + Long.BYTES));
            }
            suspectOf = new int[claims.suspects.size()];
            Arrays.setAll(suspectOf, theirs -> suspects.add(claims.suspects, theirs));
        }

        boolean isBanned(int claim, long time) {
            int suspect = claims.suspectOfClaim[claim];
            return suspect != Claims.NONE
                    && everBanned.get(suspectOf[suspect])
                    && requireNonNull(bans.get(suspectOf[suspect])).stream().anyMatch(ban -> ban.covers(time));
        }

        /** Rejects a click that would be judged against a window that was forgotten, and returns whether it did. */
        boolean rejectsAsTooLate(int claim) {
            int slot = claims.slotOfClaim[claim];
            boolean isTooLate = slot != Claims.NONE && windowOfSlot[slot].isForgotten;
            tooLate += isTooLate ? 1 : 0;
            return isTooLate;
        }

        boolean hasAllowance(int claim) {
            int slot = claims.slotOfClaim[claim];
            return slot == Claims.NONE || Math.abs(windowOfSlot[slot].used[keyOfSlot[slot]]) < limit.max();
        }

        /** Uses up one of the key's allowance, if any is left. */
        boolean admits(int claim, long time) {
            int slot = claims.slotOfClaim[claim];
            if (slot == Claims.NONE) {
                return true;
            }
            Window window = windowOfSlot[slot];
            int key = keyOfSlot[slot];
            long used = window.used[key];
            boolean passes = hasAllowance(claim);
            if (passes || used > 0) {
                window.used[key] = passes ? Math.abs(used) + 1 : -used;
                window.changed.set(key);
            }
            if (!passes && used > 0 && limit.bans()) {
                int suspect = suspectOf[claims.suspectOfClaim[claim]];
                BanSpan ban = new BanSpan(time, time + limit.banFor().toMillis());
                restoreBan(suspect, ban);
                newBans.computeIfAbsent(suspect, unused -> new ArrayList<>()).add(ban);
            }
            return passes;
        }
    }

    private final List<Part> parts;

    Allowances(Limit limit, List<Claims.OnLimit> claimsByPart) {
        this.limit = limit;
        this.parts = claimsByPart.stream().map(Part::new).toList();
        windows.values().forEach(window -> window.used = new long[window.size()]);
    }

    public Limit limit() {
        return limit;
    }

    /** How many of the batch's clicks this limit has rejected as too late. */
    public long tooLate() {
        return tooLate;
    }

    /** By start. */
    public Map<Long, Window> windows() {
        return windows;
    }

    /** The values of the ban's field that the batch holds, numbered from 0. */
    public Dictionary suspects() {
        return suspects;
    }

    public void restoreBan(int suspect, BanSpan ban) {
        bans.computeIfAbsent(suspect, unused -> new ArrayList<>()).add(ban);
        everBanned.set(suspect);
    }

    /** The bans that this batch has imposed, by suspect. */
    public Map<Integer, List<BanSpan>> newBans() {
        return newBans;
    }

    Part part(int number) {
        return parts.get(number);
    }
}
