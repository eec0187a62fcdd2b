package dev.clicksieve.application.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.TestClock;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTest {
    private static final Count ADS = Count.of("ads", "ad")
            .per(Duration.ofHours(1))
            .summing("cpc")
            .measuring(Measure.lines("views"))
            .measuring(Measure.sum("revenue", "price"))
            .measuring(Measure.ratio("rate", "clicks", "views"));

    private static Row rowOf(String ad, long views) {
        List<Total> totals = List.of(
                new Total.Clicks(3),
                new Total.Amount(new BigDecimal("1.50")),
                new Total.Clicks(views),
                new Total.Amount(new BigDecimal("1E+3")));
        return Row.of(
                ADS, Optional.of(TestClock.START.atOffset(ZoneOffset.ofHours(1))), List.of(ad), totals, views == 0);
    }

    @Test
    void sumsAreExactTextInJsonAndARatioOverZeroIsNull() {
        assertThat(Json.write(rowOf("7", 0).json()).replace('"', '\''))
                .isEqualTo("{'window':'2024-01-31T13:00:00+01:00','key':{'ad':'7'},'clicks':3,'sum':'1.50',"
                        + "'measures':{'views':0,'revenue':'1000','rate':null},'partial':true}");
    }

    @Test
    void everyColumnOfACountHasAValue() {
        Row row = rowOf("7", 4);

        assertThat(Row.columnsOf(ADS))
                .map(column -> column + " " + row.valueOf(column).orElseThrow().toPlainString())
                .containsExactly("views 4", "revenue 1000", "rate 0.75", "clicks 3", "lines 3", "sum 1.50");
        assertThatThrownBy(() -> row.valueOf("cost")).hasMessage("the row has no measure cost");
    }

    @Test
    void aMeasureMayTakeTheNameOfTheClicks() {
        Count count = Count.of("ads")
                .measuring(Measure.lines("clicks"))
                .measuring(Measure.lines("all"))
                .measuring(Measure.ratio("rate", "clicks", "all"));
        Row row = Row.of(
                count,
                Optional.empty(),
                List.of(),
                List.of(new Total.Clicks(10), new Total.Clicks(2), new Total.Clicks(10)),
                false);

        assertThat(Stream.of("lines", "clicks", "rate").map(row::jsonOf)).containsExactly(10L, 2L, 0.2);
    }

    @Test
    void csvHasAValueUnderEachHeading() {
        assertThat(new RowText(ADS, false).csvHeader()).isEqualTo("window,ad,lines,sum,views,revenue,rate");
        assertThat(RowText.csvLine(rowOf("7", 0))).isEqualTo("2024-01-31T13:00:00+01:00,7,3,1.50,0,1000,");
        assertThat(new RowText(Count.of("ads", "ad").per(Duration.ofHours(1)), true).csvHeader())
                .isEqualTo("ad,clicks");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"=1+1|'=1+1", "@sum|'@sum", "-x|'-x", "-1.5|-1.5", "-|-", "a;b|\"a;b\"", "5\"|\"5\"\"\""})
    void csvKeepsASpreadsheetFromRunningOrSplittingAKey(String ad, String written) {
        assertThat(RowText.csvLine(rowOf(ad, 4))).contains("+01:00," + written + ",3,");
    }

    @Test
    void aRecountIsRepeatedByACommandThatNamesItsCountsOnlyIfItLeftSomeOut() {
        RowChange change = new RowChange("ads", Optional.of(rowOf("7", 0)), Optional.of(rowOf("7", 4)));
        RecountRecord recount = new RecountRecord(
                TestClock.START,
                "1970-01-01T01:00:00Z",
                "",
                List.of(),
                1,
                Map.of(),
                Map.of(),
                List.of(RecountRecord.Totals.of(change)));
        Pipeline pipeline = Pipeline.named("test", Formats.json()).count(ADS).build();

        assertThat(recount.command(pipeline)).isEqualTo("recount FILE --from 1970-01-01T01:00:00Z");
        assertThat(recount.command(pipeline.withCounts(List.of(ADS, Count.of("all")))))
                .startsWith("recount FILE --count ads --from");
        assertThat(recount.range()).isEqualTo(new TimeSpan(3600, Long.MAX_VALUE));
        assertThat(recount.json()).containsKey("from").doesNotContainKey("to");
    }
}
