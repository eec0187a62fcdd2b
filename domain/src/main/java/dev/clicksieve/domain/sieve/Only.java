package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.text.BulkFinder;
import dev.clicksieve.domain.text.Dictionary;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.util.List;

/** Skips the lines whose field has none of these values. */
public record Only(String field, List<String> values) implements Serializable {
    public Stage stage(Clicks clicks) {
        Column column = clicks.column(field);
        Dictionary wanted = new Dictionary();
        values.forEach(value -> wanted.add(FieldValues.normalize(value)));
        BulkFinder finder = new BulkFinder(Lines.CAPACITY);
        return () -> {
            column.lookUp(clicks, wanted, finder);
            clicks.skip(row -> finder.idOf(row) < 0, field);
        };
    }
}
