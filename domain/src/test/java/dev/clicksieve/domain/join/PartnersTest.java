package dev.clicksieve.domain.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.keyed.KeyedState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PartnersTest {
    private static final long WINDOW_END = 7_200_000;

    /** The state of one key, which counts the pages that are read. */
    private static final class Pages implements Partners.State {
        final Map<List<Long>, PartnerPage> pages = new HashMap<>();
        long reads;

        @Override
        public KeyedState<PartnerPage> startingAt(long window) {
            return new KeyedState<>() {
                @Override
                public PartnerPage get(long page) {
                    reads++;
                    return pages.getOrDefault(List.of(window, page), PartnerPage.EMPTY);
                }

                @Override
                public void put(long page, PartnerPage value) {
                    pages.put(List.of(window, page), value);
                }
            };
        }

        Partners.Awaited add(Join join, Partner partner) {
            return Partners.add(join, partner, startingAt(join.windowOf(partner.millis())));
        }
    }

    @Property(seed = "30", tries = 300)
    void aLineGetsTheBestOfAllPartnersThatFitHoweverManyItsKeyHas(@ForAll long seed, @ForAll Pick pick) {
        Random random = new Random(seed);
        int spread = 1 << random.nextInt(24);
        Join join = Join.of("j", Duration.ofMillis(1 + random.nextInt(spread)), "id")
                .picking(pick)
                .waiting(Duration.ofMillis(random.nextInt(spread)));
        Pages state = new Pages();
        List<Partner> all = new ArrayList<>();
        Comparator<Partner> byTime = Comparator.comparingLong(Partner::millis).thenComparingLong(Partner::number);
        Comparator<Partner> best = pick == Pick.FIRST_READ
                ? Comparator.comparingLong(Partner::number)
                : pick == Pick.FIRST ? byTime : byTime.reversed();

        for (int number = 1; number < 150; number++) {
            Partner partner = new Partner(
                    WINDOW_END + random.nextInt(spread) - spread / 2,
                    number,
                    random.nextBoolean() ? number : Partner.NO_LINE,
                    "p" + number);
            all.add(partner);
            state.add(join, partner);
            Partner asking = all.get(random.nextInt(all.size()));
            Seeker seeker = new Seeker(
                    asking.millis() + (random.nextBoolean() ? 0 : random.nextInt(spread)), asking.number(), 0);
            long earliest = seeker.millis() - join.within().toMillis();
            long latest =
                    seeker.millis() + (pick == Pick.FIRST_READ ? join.waitSpan().toMillis() : 0);

            assertThat(Partners.pair(join, seeker, state))
                    .isEqualTo(all.stream()
                            .filter(other -> other.millis() >= earliest && other.millis() <= latest)
                            .filter(other -> other.line() != seeker.line() || other.millis() != seeker.millis())
                            .min(best)
                            .map(found -> Pairing.of(seeker.millis(), found))
                            .orElse(Pairing.UNMATCHED));
        }
    }

    @ParameterizedTest
    @EnumSource(Pick.class)
    void aLineOfAHotKeyReadsOnlyAFewSmallPages(Pick pick) {
        Join join = Join.of("j", Duration.ofHours(1), "id").picking(pick);
        Pages state = new Pages();
        int lines = 100_000;

        for (int number = 0; number < lines; number++) {
            state.add(join, new Partner(number / 3 * 100L, number, Partner.NO_LINE, ""));
            Partners.pair(join, new Seeker(number / 3 * 100L - 5000, 1, 0), state);
        }

        assertThat(state.reads / lines).isLessThan(40);
        assertThat(state.pages.values()).allMatch(page -> page.partners().length <= 16);
    }

    @Test
    void onlyAPartnerThatWouldHaveBeenPickedIsMissed() {
        Join join = Join.of("j", Duration.ofHours(1), "id").picking(Pick.LAST);
        Pages state = new Pages();
        state.add(join, new Partner(500, 1, Partner.NO_LINE, ""));
        Partners.pair(join, new Seeker(1000, 1, 0), state);

        assertThat(state.add(join, new Partner(499, 2, Partner.NO_LINE, ""))).isNull();
        assertThat(state.add(join, new Partner(1001, 3, Partner.NO_LINE, ""))).isNull();
        assertThat(state.add(join, new Partner(1000, 4, Partner.NO_LINE, "")).missedAt())
                .containsOnly(1000L);
    }

    @Property(seed = "30", tries = 200)
    void packedFieldsAreFoundWhateverTheyHold(@ForAll String first, @ForAll String second) {
        Map<String, String> line = Map.of("a", first, "b", second);
        String packed = PartnerFields.pack(List.of("a", "missed", "b"), field -> Optional.ofNullable(line.get(field)));
        Pairing pairing = Pairing.of(1500, new Partner(0, 0, Partner.NO_LINE, packed));

        assertThat(Stream.of("a", "b", "missed", Join.DELAY)
                        .map(field -> Pairing.readerOf(field).apply(pairing)))
                .containsExactly(Optional.of(first), Optional.of(second), Optional.empty(), Optional.of("1.5"));
    }
}
