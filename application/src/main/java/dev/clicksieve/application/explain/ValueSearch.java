package dev.clicksieve.application.explain;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.query.ResultStore;
import dev.clicksieve.application.reference.ListEntry;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What the lists and bans say of one value, for a click that is made now.
 *
 * @param blocks the entries and bans that match the value
 * @param similar some other entries of stored lists that hold its text, in any case, the latest first
 */
public record ValueSearch(List<Block> blocks, List<Block> similar) {

    private static final int MOST_SIMILAR = 50;

    private static final Comparator<Block> LATEST_FIRST = Comparator.<Block, Instant>comparing(
                    block -> block.since.orElseThrow())
            .reversed()
            .thenComparing(Block::rule)
            .thenComparing(Block::entry);

    /**
     * An entry of a list, or a ban.
     *
     * @param rule such as {@code blacklist bots}
     * @param reason that of the entry's author, or the cause of a ban, or empty text
     * @param only the conditions of the rule
     */
    public record Block(
            String rule,
            String field,
            String entry,
            String reason,
            Optional<Instant> since,
            Optional<Instant> until,
            List<Only> only,
            boolean observes) {

        static Block of(Blacklist list, String entry, Optional<ListEntry> stored) {
            return new Block(
                    "blacklist " + list.name(),
                    list.field(),
                    entry,
                    stored.map(ListEntry::reason).orElse(""),
                    stored.map(ListEntry::added),
                    stored.flatMap(ListEntry::until),
                    list.only(),
                    list.observes());
        }

        static Block of(Limit limit, String value, BanSpan ban) {
            return new Block(
                    limit.title(),
                    limit.ban().field(),
                    value,
                    causeOf(limit),
                    Optional.of(ban.from()),
                    Optional.of(ban.until()),
                    limit.only(),
                    limit.observes());
        }
    }

    /** It reads each list as {@code explain} does, and writes nothing. */
    public static ValueSearch of(Job job, String typed) {
        String value = FieldValues.normalize(typed);
        String folded = Case.fold(value);
        Instant now = job.clock().instant();
        Spellings spellings = new Spellings(job.pipeline().fieldGraph());
        List<Block> blocks = new ArrayList<>();
        NavigableSet<Block> similar = new TreeSet<>(LATEST_FIRST);
        try (ResultStore state = ResultStore.open(job);
                CurrentReferences<Reference> references = CurrentReferences.searching(job, state)) {
            Rules rules = new Rules(job.pipeline(), references.refresh(), now);
            for (Blacklist list : job.pipeline().blacklists()) {
                Optional<String> match = list.blocksByConditions()
                        ? Optional.empty()
                        : spellings.of(list.field(), value).stream()
                                .flatMap(held -> rules.matcherOf(list).entryFor(held, now).stream())
                                .findFirst();
                Optional<String> compared = match.map(list::comparedAs);
                List<ListEntry> stored = new ArrayList<>();
                if (list.origin() instanceof Origin.Stored) {
                    state.references().forEachEntry(list, now, entry -> {
                        if (compared.isPresent() && compared.get().equals(list.comparedAs(entry.value()))) {
                            stored.add(entry);
                        } else if (Case.fold(entry.value()).contains(folded)
                                && similar.add(Block.of(list, entry.value(), Optional.of(entry)))
                                && similar.size() > MOST_SIMILAR) {
                            similar.pollLast();
                        }
                    });
                }
                match.ifPresent(entry ->
                        blocks.add(Block.of(list, entry, stored.stream().findFirst())));
            }
            job.pipeline().limits().stream()
                    .filter(Limit::bans)
                    .forEach(limit -> spellings
                            .of(limit.ban().field(), value)
                            .forEach(held -> blocks.addAll(bansOn(held, limit, state, now))));
        }
        return new ValueSearch(blocks, List.copyOf(similar));
    }

    /** Why a limit bans, such as {@code more than 2 in 1m by user}. */
    public static String causeOf(Limit limit) {
        return limit.reasonFor(Decision.Kind.OVER_LIMIT, field -> field) + " by " + String.join(" and ", limit.by());
    }

    private static List<Block> bansOn(String value, Limit limit, ResultStore state, Instant now) {
        return state.limitStates().bansOn(state.rules().limit(limit), value).stream()
                .filter(ban -> ban.until().isAfter(now))
                .map(ban -> Block.of(limit, value, ban))
                .toList();
    }
}
