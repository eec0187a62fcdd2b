package dev.clicksieve.domain.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RatioTest {
    private static final Measure.Ratio RATIO = new Measure.Ratio("cpc", "spend", "clicks");

    private static BigDecimal anyNumber(Random random) {
        return BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(9) - 2);
    }

    @Property(tries = 20_000, seed = "29")
    void theDoubleIsThatOfTheDecimalQuotient(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, BigDecimal> values = Map.of("spend", anyNumber(random), "clicks", anyNumber(random));

        assertThat(RATIO.asDouble(values::get)).isEqualTo(RATIO.of(values::get).map(BigDecimal::doubleValue));
    }
}
