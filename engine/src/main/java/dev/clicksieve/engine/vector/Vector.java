package dev.clicksieve.engine.vector;

import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import java.util.ArrayList;
import java.util.List;

/**
 * The values of one expression for the rows of a page, in arrays that the rows index. A subclass in {@code operator}
 * works them out. A plain vector is filled from outside, by a parser or from a page that was kept.
 */
public abstract class Vector {
    protected final Page page;

    private final List<Selection> loaded = new ArrayList<>();
    private long serial = -1;

    protected Vector(Page page) {
        this.page = page;
    }

    /** Works the values of these rows out, unless that has been done for a selection that has them all. */
    public final void load(Selection rows) {
        if (serial != page.serial()) {
            serial = page.serial();
            loaded.clear();
            startPage();
        }
        if (rows.size > 0 && !rows.isWithinAny(loaded)) {
            compute(rows);
            loaded.add(rows);
        }
    }

    /** Has the values of this page worked out again, as what they come from has changed. */
    public final void forget() {
        loaded.clear();
    }

    /** It must leave the values of other rows valid. */
    protected void compute(Selection rows) {}

    /** No value of an earlier page is in use any more, so this is the time to drop a cache that has grown too large. */
    protected void startPage() {}
}
