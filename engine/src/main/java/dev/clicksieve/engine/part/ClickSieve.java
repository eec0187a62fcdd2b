package dev.clicksieve.engine.part;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.sieve.Rules;
import java.util.ArrayList;
import java.util.List;

/** Takes lines through a pipeline without limits, and gives the clicks that pass. It keeps no tally. */
public final class ClickSieve implements AutoCloseable {
    private final PartReader reader;
    private final ClickMaker clicks;

    /** @param lines gives further lines each time that it is read */
    public ClickSieve(PartLines lines, Rules rules) {
        reader = new PartReader(lines, rules, id -> false);
        clicks = new ClickMaker(reader);
    }

    /** The clicks among the next lines. */
    public List<Click> next() {
        List<Click> passed = new ArrayList<>();
        var unused = reader.read(new PartReader.Listener() {
            @Override
            public void screened(Screened rows, int firstRow) {
                clicks.load(rows.passed());
                rows.passed().forEach(row -> passed.add(clicks.at(row)));
            }

            @Override
            public boolean showsLines() {
                return true;
            }
        });
        return passed;
    }

    @Override
    public void close() {
        reader.close();
    }
}
