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
    private final Span root;

    /** The page of two to the power of {@code bits} milliseconds. */
    private record Span(long page, long from, int bits) {
        int indexOf(long millis) {
            return (int) ((millis - from) >> childBits());
        }

        Span child(int index) {
            return new Span(page * CHILDREN + 1 + index, from + ((long) index << childBits()), childBits());
        }

        boolean overlaps(long earliest, long latest) {
            return from <= latest && from + (1L << bits) > earliest;
        }

        private int childBits() {
            return Math.max(0, bits - CHILD_BITS);
        }
    }

    PartnerTree(Join join, long window, KeyedState<PartnerPage> pages) {
        this.join = join;
        this.pages = pages;
        this.root = new Span(
                KeyedState.FIRST, window * 1000, Long.SIZE - Long.numberOfLeadingZeros(join.windowSeconds() * 1000));
    }

    void add(Partner partner) {
        add(partner, root);
    }

    @Nullable
    Partner bestFor(Seeker seeker) {
        return bestFor(seeker, root);
    }

    @Nullable
    Sought sought() {
        return pages.get(root.page).sought();
    }

    void note(Seeker seeker) {
        PartnerPage first = pages.get(root.page);
        Sought sought = Sought.of(first.sought(), seeker);
        if (!sought.equals(first.sought())) {
            pages.put(root.page, new PartnerPage(first.partners(), first.isBranch(), sought));
        }
    }

    private void add(Partner partner, Span span) {
        PartnerPage page = pages.get(span.page);
        if (page.isBranch()) {
            int child = span.indexOf(partner.millis());
            Partner best = page.partners()[child];
            if (best == null || join.pick().prefers(partner, best)) {
                pages.put(span.page, page.with(child, partner));
            }
            add(partner, span.child(child));
        } else if (page.partners().length < MOST_IN_A_LEAF) {
            pages.put(span.page, page.with(page.partners().length, partner));
        } else {
            makeRoom(page, span);
            add(partner, span);
        }
    }

    /** A full leaf drops the partners that no line can get. If that frees no room, it becomes a branch. */
    private void makeRoom(PartnerPage leaf, Span span) {
        List<Partner> all = leaf.all();
        Partner[] needed =
                all.stream().filter(partner -> !isHidden(partner, all)).toArray(Partner[]::new);
        if (needed.length < all.size()) {
            pages.put(span.page, new PartnerPage(needed, false, leaf.sought()));
        } else {
            pages.put(span.page, new PartnerPage(new Partner[CHILDREN], true, leaf.sought()));
            all.forEach(partner -> add(partner, span));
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

    private @Nullable Partner bestFor(Seeker seeker, Span span) {
        PartnerPage page = pages.get(span.page);
        Partner best = null;
        for (int i = 0; i < page.partners().length; i++) {
            Partner partner = page.partners()[i];
            if (partner != null && seeker.fits(join, partner)) {
                best = join.pick().better(best, partner);
            } else if (partner != null
                    && page.isBranch()
                    && span.child(i).overlaps(join.earliestFor(seeker.millis()), join.latestFor(seeker.millis()))) {
                best = join.pick().better(best, bestFor(seeker, span.child(i)));
            }
        }
        return best;
    }
}
