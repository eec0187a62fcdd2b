package dev.clicksieve.application.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.time.Windows;
import io.vavr.control.Either;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTextTest {
    private static final Count MONTHLY = Count.of("monthly", "ad").per(Windows.MONTH);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static Either<String, Selection> ask(String last, String from, String to, boolean total) {
        return new SelectionText("", "", last, from, to, total, "", List.of())
                .toSelection(MONTHLY, BERLIN, Instant.parse("2024-02-20T12:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({
        "2024-02-01, 2024-02-08, --from 2024-02-01T00:00:00+01:00 --to 2024-03-01T00:00:00+01:00",
        "2024-02-01T00:00:00Z, 2024-04-01, --from 2024-02-01T00:00:00+01:00 --to 2024-04-01T00:00:00+02:00",
        "2024-02-01T00:00:00.5, '', --from 2024-02-01T00:00:00+01:00",
        "'', 2024-02-29, --to 2024-03-01T00:00:00+01:00"
    })
    void aTotalOfARangeThatCutsAWindowIsRefusedWithTheRangeThatFits(String from, String to, String fitting) {
        assertThat(ask("", from, to, true).getLeft()).endsWith("the range that fits is " + fitting);
        assertThat(ask("", from, to, false).isRight()).isTrue();
    }

    @Test
    void aTotalOfWholeWindowsIsGiven() {
        assertThat(ask("", "2024-02-01", "2024-04-01", true).get().widerRangeOfTotal(MONTHLY, BERLIN))
                .isEmpty();
    }

    @Test
    void aTotalUpToThePresentNamesTheWindowsThatItIsOf() {
        assertThat(ask("7d", "", "", true).get().widerRangeOfTotal(MONTHLY, BERLIN))
                .contains("--from 2024-02-01T00:00:00+01:00 --to 2024-03-01T00:00:00+01:00");
    }
}
