package dev.clicksieve.application.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.limit.Limit;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShardingTest {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Sharding NEW = new Sharding(7, Sharding.SHARDS, Map.of());
    private static final Limit REPEATS = Limit.of("repeats", 1, DAY, "ad", "user");
    private static final Limit SPAM = Limit.of("spam", 9, DAY, "user", "site").banning("user", DAY);

    private static HashedKey hashOf(Sharding sharding, Limit limit, String... values) {
        byte[] joined = KeyHasher.join(List.of(values));
        return new KeyHasher(sharding, limit).ofKey(joined, 0, joined.length);
    }

    @Test
    void limitsUpToABanAreSpreadByTheFieldThatTheyShare() {
        Sharding sharding = NEW.covering(List.of(REPEATS, SPAM));

        assertThat(sharding.singleTaskWarnings(List.of(REPEATS, SPAM))).isEmpty();
        assertThat(Stream.of("ann", "bob", "cy", "di"))
                .allMatch(user -> hashOf(sharding, REPEATS, "7", user).shard()
                        == hashOf(sharding, SPAM, user, "x").shard());
    }

    @Test
    void limitsThatShareNoFieldAreJudgedByOneTask() {
        List<Limit> limits = List.of(Limit.of("ads", 1, DAY, "ad"), SPAM, Limit.of("sites", 1, DAY, "site"));

        assertThat(NEW.covering(limits).singleTaskWarnings(limits))
                .singleElement()
                .asString()
                .startsWith("one task judges all the clicks of limit ads and limit spam, because no field is in all");
    }

    @Test
    void aBanThatIsAddedLaterMovesNoKey() {
        Sharding before = NEW.covering(List.of(REPEATS));
        Sharding after = before.covering(List.of(REPEATS, SPAM));

        assertThat(hashOf(after, REPEATS, "7", "ann")).isEqualTo(hashOf(before, REPEATS, "7", "ann"));
        assertThat(after.singleTaskWarnings(List.of(REPEATS, SPAM)))
                .singleElement()
                .asString()
                .contains("added after their keys were sharded");
    }

    @Test
    void theHashOfAKeyIsPartOfTheStoredFormat() {
        assertThat(hashOf(NEW.covering(List.of(REPEATS)), REPEATS, "7", "ann"))
                .isEqualTo(new HashedKey(6, -4109141430273288848L, 3671893820729486363L));
    }

    @Test
    void aNewLimitTakesTheShardFieldThatItsGroupHas() {
        Limit first = Limit.budget("first", "price", BigDecimal.ONE, DAY, "campaign", "owner");
        Limit second = Limit.budget("second", "price", BigDecimal.ONE, DAY, "campaign", "owner");
        List<Limit> all =
                List.of(Limit.budget("new", "price", BigDecimal.ONE, DAY, "owner", "campaign"), first, second);

        assertThat(NEW.covering(List.of(first, second)).covering(all).singleTaskWarnings(all))
                .isEmpty();
    }
}
