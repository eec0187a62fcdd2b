package dev.clicksieve.application.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.SourceProvider;
import dev.clicksieve.application.state.StateStore;
import dev.clicksieve.domain.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each source the scope under which the store has its marks. Sources are told by what they read and not by their
 * names, so renaming one reads nothing again. The scope of a source that has been removed is kept, in case it comes back.
 */
final class ScopeAssignment {

    /** A source as the store remembers it. */
    record Entry(String source, String scope, String identity) {}

    private final Job job;
    private final Map<String, SourceProvider> providers;
    private final Map<String, String> position;
    private final List<Entry> stored;

    /** The stored entries that no source has taken yet. */
    private final List<Entry> free;

    private final Map<String, Entry> assigned = new LinkedHashMap<>();

    /** Refuses sources that would count lines twice, or that have nothing to do with the stored counts. */
    ScopeAssignment(Job job, Map<String, SourceProvider> providers, StateStore state) {
        this.job = job;
        this.providers = providers;
        this.position = state.position();
        this.stored = parse(state.sourceName());
        this.free = new ArrayList<>(stored);
        boolean mayRefuse = !job.options().acceptsNewSource() && state.ledger().read() > 0;
        if (providers.keySet().equals(Set.of("")) && stored.stream().allMatch(ScopeAssignment::isOnlySource)) {
            // The run itself refuses another source in the place of a pipeline's only one.
            free.clear();
            assign("", "");
            return;
        }
        assignWhere((name, entry) -> name.equals(entry.source()) && isSame(name, entry));
        assignWhere(this::isSame);
        assignWhere((name, entry) -> name.equals(entry.source()) && continues(name, entry.scope(), entry));
        assignWhere((name, entry) -> continues(name, entry.scope(), entry));
        boolean goesOn = !assigned.isEmpty() || stored.isEmpty();
        for (String name : unassigned()) {
            String scope = newScopeFor(name);
            if (mayRefuse) {
                requireNew(name, scope, goesOn);
            }
            assign(name, scope);
        }
        requireDistinct();
    }

    SourceScope scopeOf(String source) {
        return new SourceScope(requireNonNull(assigned.get(source)).scope());
    }

    /** Whether there is one source, whose marks have no prefix, and the store remembers no other. */
    boolean hasOnlyOne() {
        return free.isEmpty() && assigned.values().stream().allMatch(ScopeAssignment::isOnlySource);
    }

    /** The text that the store keeps as the name of the run's source. */
    String text() {
        return Json.write(
                Stream.concat(assigned.values().stream(), free.stream()).toList());
    }

    /** A pipeline's only source is stored by its plain name, or in format 1 by nothing but its marks. */
    private List<Entry> parse(String text) {
        if (text.startsWith("[{")) {
            return Json.readList(text, Entry.class);
        }
        return text.isEmpty() && position.isEmpty() ? List.of() : List.of(new Entry("", "", text));
    }

    private static boolean isOnlySource(Entry entry) {
        return entry.source().isEmpty() && entry.scope().isEmpty();
    }

    private List<String> unassigned() {
        return providers.keySet().stream()
                .filter(name -> !assigned.containsKey(name))
                .toList();
    }

    private void assignWhere(BiPredicate<String, Entry> fits) {
        for (String name : unassigned()) {
            free.stream().filter(entry -> fits.test(name, entry)).findFirst().ifPresent(entry -> {
                free.remove(entry);
                assign(name, entry.scope());
            });
        }
    }

    private void assign(String name, String scope) {
        assigned.put(name, new Entry(name, scope, identityOf(name, scope).name()));
    }

    private boolean isSame(String name, Entry entry) {
        return identityOf(name, entry.scope()).name().equals(entry.identity());
    }

    private boolean continues(String name, String scope, Entry entry) {
        return identityOf(name, scope).continues(entry.identity(), new SourceScope(entry.scope()).marksIn(position));
    }

    private SourceIdentity identityOf(String name, String scope) {
        return requireNonNull(providers.get(name))
                .identity(scope, job.pipeline().forInput(name));
    }

    /** A source takes over the lines that it kept as the only one, even if the store has lost all record of it. */
    private String newScopeFor(String name) {
        Set<String> taken = Stream.concat(stored.stream(), assigned.values().stream())
                .map(Entry::scope)
                .collect(Collectors.toSet());
        if (!taken.contains("") && requireNonNull(providers.get(name)).keepsLinesUnder("")) {
            return "";
        }
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? name : name + "." + number)
                .filter(scope -> !taken.contains(scope))
                .findFirst()
                .orElseThrow();
    }

    /** @param goesOn whether some other source goes on with the stored counts */
    private void requireNew(String name, String scope, boolean goesOn) {
        String identity = identityOf(name, scope).name();
        for (Entry entry : stored) {
            if (free.contains(entry) && (!goesOn || entry.source().equals(name))) {
                throw SourceIdentity.refusalOfAnother(job.pipeline().name(), entry.identity(), identity);
            } else if (continues(name, scope, entry)) {
                throw new Refusal(
                        "source " + name + " would read lines again that have been counted from " + entry.identity()
                                + ", with which another source goes on; keep those logs in one source, or count them twice with --new-source");
            }
        }
    }

    private void requireDistinct() {
        Map<String, String> byIdentity = new HashMap<>();
        assigned.forEach((name, entry) -> {
            String other = byIdentity.put(entry.identity(), name);
            if (other != null) {
                throw new Refusal("sources " + other + " and " + name + " both read " + entry.identity()
                        + ", so each line would count twice");
            }
        });
    }
}
