package dev.clicksieve.domain.join;

import dev.clicksieve.domain.keyed.KeyedState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partners of one key in one window. They are one leaf while they are few. Then they become a tree of pages by time,
 * so a line costs about the same however many its key has had.
 */
final class PartnerTree {
    private static final int MOST_IN_A_LEAF = 8;
    private static final int CHILD_BITS = 4;
    private static final int CHILDREN = 1 << CHILD_BITS;

    private final Join join;
    private final KeyedState<PartnerPage> pages;

    /** The number of the page at its top, which covers two to the power of {@code bits} milliseconds. */
    private final long top;

    private final long fromMillis;
    private final int bits;

    PartnerTree(Join join, long window, KeyedState<PartnerPage> pages) {
        this(
                join,
                pages,
                KeyedState.FIRST,
                window * 1000,
                Long.SIZE - Long.numberOfLeadingZeros(join.windowSeconds() * 1000));
    }

    private PartnerTree(Join join, KeyedState<PartnerPage> pages, long top, long fromMillis, int bits) {
        this.join = join;
        this.pages = pages;
        this.top = top;
        this.fromMillis = fromMillis;
        this.bits = bits;
    }

    void add(Partner partner) {
        PartnerPage page = pages.get(top);
        if (page.isBranch()) {
            int index = (int) ((partner.millis() - fromMillis) >> childBits());
            Partner best = page.partners()[index];
            if (best == null || join.pick().prefers(partner, best)) {
                pages.put(top, page.with(index, partner));
            }
            child(index).add(partner);
        } else if (page.partners().length < MOST_IN_A_LEAF) {
            pages.put(top, page.with(page.partners().length, partner));
        } else {
            makeRoom(page);
            add(partner);
        }
    }

    @Nullable
    Partner bestFor(Seeker seeker) {
        PartnerPage page = pages.get(top);
        Partner best = null;
        for (int i = 0; i < page.partners().length; i++) {
            Partner partner = page.partners()[i];
            if (partner != null && seeker.fits(join, partner)) {
                best = join.pick().better(best, partner);
            } else if (partner != null && page.isBranch() && child(i).mayHoldOneFor(seeker)) {
                best = join.pick().better(best, child(i).bestFor(seeker));
            }
        }
        return best;
    }

    @Nullable
    Sought sought() {
        return pages.get(top).sought();
    }

    void note(Seeker seeker) {
        PartnerPage first = pages.get(top);
        Sought sought = Sought.of(first.sought(), seeker);
        if (!sought.equals(first.sought())) {
            pages.put(top, new PartnerPage(first.partners(), first.isBranch(), sought));
        }
    }

    /** A full leaf drops the partners that no line can get. If that frees no room, it becomes a branch. */
    private void makeRoom(PartnerPage leaf) {
        List<Partner> all = leaf.all();
        Partner[] needed =
                all.stream().filter(partner -> !isHidden(partner, all)).toArray(Partner[]::new);
        if (needed.length < all.size()) {
            pages.put(top, new PartnerPage(needed, false, leaf.sought()));
        } else {
            pages.put(top, new PartnerPage(new Partner[CHILDREN], true, leaf.sought()));
            all.forEach(this::add);
        }
    }

    /** Of the partners of one time a line gets the best, or the second best if the best is that line itself. */
    private boolean isHidden(Partner partner, List<Partner> all) {
        int rivals = 0;
        for (Partner other : all) {
            if (other.millis() == partner.millis()
                    && other.number() != partner.number()
                    && join.pick().prefers(other, partner)) {
                rivals += other.line() == Partner.NO_LINE ? 2 : 1;
            }
        }
        return rivals >= 2;
    }

    private boolean mayHoldOneFor(Seeker seeker) {
        return fromMillis <= join.latestFor(seeker.millis())
                && fromMillis + (1L << bits) > join.earliestFor(seeker.millis());
    }

    private PartnerTree child(int index) {
        return new PartnerTree(
                join, pages, top * CHILDREN + 1 + index, fromMillis + ((long) index << childBits()), childBits());
    }

    private int childBits() {
        return Math.max(0, bits - CHILD_BITS);
    }
}
