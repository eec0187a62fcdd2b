package dev.clicksieve.domain.sieve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.Table;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissesTest {
    private static final Pipeline PIPELINE = Pipeline.named("prices", Formats.csv("event", "id"))
            .table(Table.of("ad", "id").from(new Origin.Stored("prices", "ad")))
            .field(DerivedField.of("click_cost", "ad.cpc")
                    .only("event", Condition.oneOf("click"))
                    .only("ad.model", Condition.oneOf("cpc")))
            .field(DerivedField.of("view_cost", "ad.cpm")
                    .times(new BigDecimal("0.001"))
                    .only("event", Condition.oneOf("view")))
            .field(DerivedField.of("cost", "click_cost", "view_cost"))
            .field(DerivedField.of("at_least", "cost").orElse("0.01"))
            .count(Count.of("spend").summing("cost"))
            .build();

    /** An ad without a model has no row. */
    private static Fields line(String event, String model, String price) {
        Map<String, String> values = new HashMap<>(Map.of("event", event));
        if (!model.isEmpty()) {
            values.putAll(Map.of("ad.model", model, "ad.cpc", price, "ad.cpm", price));
        }
        Fields line = field -> Optional.ofNullable(values.get(field));
        PIPELINE.derived()
                .forEach(field -> values.put(
                        field.name(), field.compile(PIPELINE::decimalMarkOf).apply(line)));
        return line;
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
click, cpc, 0.40, cost, 0.40
view, cpm, 2.50, cost, 0.0025
click, cpm, 2.50, cost, ''
click, cpc, '', cost, ''
click, '', '', cost, unknown
view, '', '', cost, unknown
view, '', '', click_cost, ''
purchase, '', '', cost, ''
click, '', '', at_least, 0.01
click, '', '', ad.cpc, unknown
""")
    void aSumIsUnknownOnlyWhereAMissHasLeftItEmpty(
            String event, String model, String price, String field, String summed) {
        assertThat(PIPELINE.summed(line(event, model, price), field)).isEqualTo(summed);
    }
}
