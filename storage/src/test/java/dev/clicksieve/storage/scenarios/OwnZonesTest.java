package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each ad has a zone, and its report and its limit go by that zone's days. */
class OwnZonesTest extends RecountScenario {
    private static final Count REPORT = OTHER.zoneFrom("zone");
    private static final Limit LOCAL = Limit.of("local", 2, DAY, "ad").zoneFrom("zone");

    private static Pipeline.Builder zoned(String ofWest, Count... counts) {
        return rules(counts)
                .field(DerivedField.of("zone", "ad").mapping(Map.of("west", ofWest, "east", "Asia/Tokyo")))
                .limit(LOCAL);
    }

    private static Pipeline.Builder zoned(Count... counts) {
        return zoned("America/Los_Angeles", counts);
    }

    private void readTwoDays(Pipeline.Builder pipeline) {
        read(
                pipeline,
                "a",
                "2024-01-09T15:00:00Z,bot,east",
                "2024-01-10T09:00:00Z,ann,west",
                "2024-01-10T15:00:00Z,bot,east",
                "2024-01-11T01:00:00Z,bot,west",
                "2024-01-11T07:59:59Z,bob,west",
                "2024-01-11T08:00:00Z,bot,west");
    }

    @Test
    void eachAdHasOneAllowanceInItsOwnDay() {
        readTwoDays(zoned(REPORT));

        assertThat(rows(zoned(REPORT), "other")).containsExactly("10 west 2", "10 east 1", "11 east 1", "11 west 1");
        assertThat(results(zoned(REPORT)).rows("other").get(0).windowText()).contains("2024-01-10T00:00:00");
    }

    @Test
    void aChangedZoneOpensNoSecondAllowanceForADate() {
        read(zoned(REPORT), "a", "2024-01-10T12:00:00Z,ann,west", "2024-01-10T13:00:00Z,ann,west");
        read(zoned("Europe/Berlin", REPORT), "a", "2024-01-10T14:00:00Z,ann,west");

        assertThat(rows(zoned(REPORT), "other")).containsExactly("10 west 2");
    }

    @Test
    void aRecountOfADayReplacesThatDateInEveryZoneAndNoOther() {
        readTwoDays(zoned(REPORT));

        assertThat(recount(zoned(REPORT).blacklist(bots("bot")), days(10, 11)))
                .containsExactly("{count:other,window:2024-01-10T00:00:00,key:{ad:east},before:{clicks:1},after:null}");
        assertThat(rows(zoned(REPORT), "other")).containsExactly("10 west 2", "11 east 1", "11 west 1");
    }

    @Test
    void aRecountOfADayFillsANewCountForThatDateAlone() {
        readTwoDays(zoned(DAILY));
        read(zoned(DAILY, REPORT), "a", "2024-01-11T09:00:00Z,ann,west");

        recount(zoned(DAILY, REPORT), days(10, 11), "other");

        assertThat(rows(zoned(DAILY, REPORT), "other")).containsExactly("10 west 2", "10 east 1", "11 west 1*");
    }

    @Test
    void aCountInAFixedZoneIsRecountedAndPrintedByItsOwnDays() {
        Count tokyo = OTHER.inZone(ZoneId.of("Asia/Tokyo"));
        readTwoDays(rules(tokyo, DAILY));

        assertThat(recount(rules(tokyo, DAILY).blacklist(bots("ann")), days(10, 11)))
                .containsExactly(
                        "{count:other,window:2024-01-10T00:00:00+09:00,key:{ad:west},before:{clicks:1},after:null}",
                        "{count:daily,window:2024-01-10T00:00:00Z,key:{user:ann},before:{clicks:1},after:null}");
    }

    @Test
    void theLastHourIsInThePresentDateOfEveryZone() {
        read(zoned("-12:00", REPORT), "a", "2024-01-31T11:30:00Z,ann,west", "2024-01-31T11:30:00Z,ann,east");

        SelectionText lastHour = new SelectionText("", "", "1h", "", "", false, "", List.of());
        assertThat(results(zoned(REPORT))
                        .rows(
                                "other",
                                lastHour.toSelection(REPORT, ZoneOffset.UTC, NOW)
                                        .get()))
                .hasSize(2);
    }

    @Test
    void anOpenDayOfALimitInOtherZonesNeedsARangeThatHoldsItEverywhere() {
        read(zoned(DAILY), "a", "2024-01-31T11:30:00Z,ann,west");

        assertThatThrownBy(() -> recount(zoned(DAILY), days(31, 32)))
                .hasMessageEndingWith("--from 2024-01-30T00:00:00Z --to 2024-02-02T00:00:00Z");
        assertThat(recount(zoned(DAILY), days(30, 33))).isEmpty();
    }

    @Test
    void anotherZoneIsAnotherMeaningAndReadersGoByTheStoredOne() {
        readTwoDays(zoned(REPORT));

        assertThatThrownBy(() -> read(zoned(OTHER), "a")).hasMessageContaining("zone was zone and is now not set");
        assertThat(results(zoned(OTHER)).rows("other").get(0).isLocal()).isTrue();
    }
}
