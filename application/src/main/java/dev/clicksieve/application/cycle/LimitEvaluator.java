package dev.clicksieve.application.cycle;

import dev.clicksieve.application.state.LimitChanges;
import dev.clicksieve.application.state.LimitStates;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.Limits;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.Tuple2;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Applies {@link Limits#decide} to the clicks of one batch, on the driver. Call {@link #add} for the clicks, then {@link #load}, and then {@link #decide} for the same clicks. Both get the clicks in log order. */
public final class LimitEvaluator {
    private final List<Limit> limits;
    private final ZoneId zone;
    private final List<LimitCache> caches;
    private final List<LimitEvent> events = new ArrayList<>();
    private long clicks;
    private int decided;

    public LimitEvaluator(Pipeline pipeline) {
        this.limits = pipeline.limits();
        this.zone = pipeline.zone();
        this.caches = limits.stream().map(LimitCache::new).toList();
    }

    /** Notes the keys of some clicks. */
    public void add(List<LimitedClick> more) {
        clicks += more.size();
        for (LimitedClick click : more) {
            for (int i = 0; i < caches.size(); i++) {
                caches.get(i).add(click.keys().get(i), click.time());
            }
        }
    }

    /**
     * Reads the state of all keys that were noted.
     *
     * @param afterEachPage may throw if the state has become too large
     */
    public void load(LimitStates store, Runnable afterEachPage) {
        caches.forEach(cache -> cache.load(store, afterEachPage));
    }

    /** The state of each limit that the next click will meet. */
    public List<LimitState> nextStates() {
        List<LimitState> states = new ArrayList<>(caches.size());
        for (LimitCache cache : caches) {
            states.add(cache.stateOf(decided));
        }
        return states;
    }

    public Decision decide(LimitedClick click) {
        List<LimitState> before = nextStates();
        Tuple2<List<LimitState>, Decision> result = Limits.decide(limits, before, click);
        for (int i = 0; i < caches.size(); i++) {
            caches.get(i).update(decided, result._1().get(i));
        }
        decided++;
        int limit = result._2().limit();
        if (result._2().kind() == Decision.Kind.TOO_LATE) {
            caches.get(limit).noteTooLate();
        } else if (result._2().kind() == Decision.Kind.OVER_LIMIT) {
            LimitEvent.of(limits.get(limit), limit, click, before.get(limit), zone)
                    .ifPresent(events::add);
        }
        return result._2();
    }

    /** The size of the commit that each limit may make, under a name such as {@code limit spam}. */
    Map<String, Long> cellsByLimit() {
        return caches.stream()
                .collect(Collectors.toMap(cache -> "limit " + cache.limit.name(), cache -> cache.cellsWith(clicks)));
    }

    List<LimitChanges> changes() {
        return caches.stream().map(LimitCache::changes).toList();
    }

    /** The events of the clicks that have been decided, in log order. */
    List<LimitEvent> events() {
        return events;
    }
}
