package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TextVector;
import java.util.List;

/** Hashes the keys of one keyed rule for a page. A row has a key only if each of its fields holds an id. */
public final class KeyColumn {
    public final HashColumn hashes = new HashColumn();

    /** The values of each key, joined as {@link KeyHasher#join} does. */
    final TextVector joined;

    final TextVector[] values;

    private final Page page;
    private final List<FlagVector> arePlaceholders;
    private final KeyHasher hasher;
    private final byte[] isMissing = new byte[Page.CAPACITY];

    public KeyColumn(Plan.Key key, KeyHasher hasher, Page page, Operators operators) {
        this.page = page;
        this.values = key.values().stream().map(operators::text).toArray(TextVector[]::new);
        this.arePlaceholders = operators.flags(key.arePlaceholders());
        this.hasher = hasher;
        this.joined = values.length == 1 ? values[0] : new TextVector(page);
    }

    /** Hashes the keys of those of the rows that have one, and returns them. */
    public Selection take(Selection rows) {
        Selection complete = rows;
        for (int field = 0; field < values.length; field++) {
            complete = withAnId(field, complete);
        }
        for (int nth = 0; nth < complete.size; nth++) {
            int row = complete.rows[nth];
            if (values.length > 1) {
                join(row);
            }
            hashes.set(row, hasher.ofKey(page.text, joined.starts[row], joined.ends[row]));
        }
        return complete;
    }

    /** The row must have a key. */
    public List<String> valuesOf(int row) {
        return KeyHasher.split(page.text, joined.starts[row], joined.ends[row]);
    }

    Selection withAnId(int field, Selection rows) {
        TextVector value = values[field];
        value.load(rows);
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            isMissing[row] = (byte) (FieldValues.isMissing(page.text, value.starts[row], value.ends[row]) ? 1 : 0);
        }
        return arePlaceholders.get(field).failing(rows).where(isMissing, 0);
    }

    private void join(int row) {
        int start = page.used;
        for (TextVector value : values) {
            page.append(page.text, value.starts[row], value.ends[row]);
            page.text[page.used++] = KeyHasher.SEPARATOR;
        }
        joined.set(row, start, --page.used);
    }
}
