package dev.clicksieve.domain.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.text.DecimalMark;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProductTest {
    private static final DerivedField COST =
            DerivedField.of("cost", "micros", "rate").times(new BigDecimal("0.000001"));

    /** Only the field {@code euros} has a decimal comma. */
    private static String valueOf(DerivedField field, Map<String, String> line) {
        return field.compile(name -> name.equals("euros") ? DecimalMark.COMMA : DecimalMark.POINT)
                .apply(name -> Optional.ofNullable(line.get(name)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
1230000, 1.1, 1.353
100000000, 1.00, 100
1, 0.1, 0.0000001
0, 1.10, 0
-2e6, 1.5, -3
9007199254740993, 1, 9007199254.740993
'', 2, ''
5, -, ''
five, '', ''
five, 2, NaN
5, '1,5', NaN
""")
    void aProductIsExactAndHasNoTrailingZeros(String micros, String rate, String expected) {
        assertThat(valueOf(COST, Map.of("micros", micros, "rate", rate))).isEqualTo(expected);
    }

    @Test
    void eachInputHasItsOwnDecimalMarkAndTheProductHasThatOfTheFirst() {
        Map<String, String> line = Map.of("euros", "2,50", "rate", "1.1");
        assertThat(valueOf(DerivedField.of("cost", "euros", "rate").times(BigDecimal.ONE), line))
                .isEqualTo("2,75");
        assertThat(valueOf(DerivedField.of("cost", "rate", "euros").times(BigDecimal.ONE), line))
                .isEqualTo("2.75");
    }

    @Test
    void aLineThatFailsTheOnlyGetsNeitherTheProductNorTheDefault() {
        DerivedField field = COST.orElse("7").only("event", Condition.oneOf("click"));
        assertThat(valueOf(field, Map.of("event", "click", "micros", "2000000", "rate", "1")))
                .isEqualTo("2");
        assertThat(valueOf(field, Map.of("event", "click"))).isEqualTo("7");
        assertThat(valueOf(field, Map.of("event", "view", "micros", "2000000", "rate", "1")))
                .isEmpty();
    }
}
