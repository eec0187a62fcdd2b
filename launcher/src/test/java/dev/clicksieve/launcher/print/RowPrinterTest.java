package dev.clicksieve.launcher.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.count.Count;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowPrinterTest {
    private static String csvOf(String value) {
        StringWriter text = new StringWriter();
        Row row = new Row(
                Optional.empty(),
                false,
                Map.of("user", value),
                1234,
                Optional.of(new BigDecimal("1E+2")),
                Optional.empty(),
                Map.of(),
                false);
        new RowPrinter(Count.of("c", "user").summing("price"), false)
                .csv(visitor -> assertThat(visitor).accepts(row), new PrintWriter(text, true));
        return text.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            ann > ann
            -1.5 > -1.5
            =SUM(1) > '=SUM(1)
            @a;b > "'@a;b"
            5" disk > "5"" disk"
            """)
    void aSpreadsheetTakesEveryValueAsText(String value, String cell) {
        assertThat(csvOf(value)).isEqualTo("user,clicks,sum\n" + cell + ",1234,100\n");
    }
}
