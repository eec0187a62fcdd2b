package dev.clicksieve.domain.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeyOrderTest {
    /** {@code Aa} and {@code BB} have one hash code, and so have all texts that are made of equally many of them. */
    private static List<String> collidingKey(int number) {
        return List.of(
                Integer.toBinaryString(number | 1 << 17).replace("0", "Aa").replace("1", "BB"));
    }

    private static <T extends Comparable<T>> void assertOrdered(List<T> ascending) {
        for (int i = 0; i < ascending.size(); i++) {
            for (int j = 0; j < ascending.size(); j++) {
                assertThat(Integer.signum(ascending.get(i).compareTo(ascending.get(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }

    @Test
    void keysWithOneHashCodeAreToldApartByTheirOrder() {
        assertThat(collidingKey(0)).hasSameHashCodeAs(collidingKey(1));
        assertOrdered(List.of(
                new Cell("a", 0, collidingKey(0)),
                new Cell("a", 0, collidingKey(1)),
                new Cell("b", 0, collidingKey(0)),
                new Cell("a", 1, collidingKey(0))));
    }
}
