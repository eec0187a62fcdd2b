package dev.clicksieve.application.state;

import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import java.util.List;
import java.util.Optional;

/** Reads what the store knows of limits. Each method takes many keys, and answers for each of them in order. */
public interface LimitStates {
    /** The keys are complete. A key whose window has been forgotten has no usage. */
    List<Optional<Usage>> usageOf(Limit limit, List<LimitKey> keys);

    List<List<BanSpan>> bansOn(Limit limit, List<String> values);
}
