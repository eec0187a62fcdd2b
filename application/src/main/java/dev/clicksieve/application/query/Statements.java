package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The statements of one count. For its lines and each of its sums, all statements add up to the count as it stood at
 * the last close. Start with {@link Results#statements}.
 */
@Api
public final class Statements {
    private final Job job;
    private final CountAsStored stored;
    private final StatementStore store;
    private final Supplier<Status> status;
    private final Function<Instant, Map<String, String>> unread;

    Statements(
            Job job,
            CountAsStored stored,
            StatementStore store,
            Supplier<Status> status,
            Function<Instant, Map<String, String>> unread) {
        this.job = job;
        this.stored = stored;
        this.store = store;
        this.status = status;
        this.unread = unread;
    }

    /**
     * Has a close look for unread lines in the sources. Without that, it goes by what the latest run has said of them.
     *
     * @param unreadBefore such as {@code end -> new Sources(job, providers).unreadBefore(end)}
     */
    public Statements lookingInto(Function<Instant, Map<String, String>> unreadBefore) {
        return new Statements(job, stored, store, status, unreadBefore);
    }

    /** Oldest first. */
    public List<Statement> list() {
        return store.list();
    }

    /** Visits a statement's rows, and then its corrections. Of the selection, only the filters and the total apply. */
    public void visit(int number, Selection selection, Consumer<StatementLine> visitor) {
        linesOf(number).visit(selection, visitor);
    }

    public StatementStore.Lines linesOf(int number) {
        int made = list().size();
        if (number < 1 || number > made) {
            throw new Refusal("count " + name() + " has "
                    + (made == 0 ? "no statement yet" : "no statement " + number + "; its latest is " + made));
        }
        return store.linesOf(number);
    }

    /** The statements and the pending corrections of the windows and keys that a selection takes. */
    public Closings closingsOf(Selection selection) {
        TimeSpan windows = selection.spanOf(stored.count(), stored.zone());
        List<Statement> all = stored.count().isWindowed() ? list() : List.of();
        List<Statement> ofWindows = all.stream()
                .filter(statement -> statement.range().overlaps(windows) && hasTheRowsOf(statement))
                .toList();
        if (ofWindows.isEmpty()) {
            return Closings.NONE;
        }
        Predicate<List<String>> isWanted = selection.filterFor(stored.count());
        Map<List<Object>, Row> pending = new LinkedHashMap<>();
        store.visitPending(windows, correction -> {
            if (isWanted.test(List.copyOf(correction.row().key().values()))) {
                pending.put(Closings.placeOf(correction.row()), correction.row());
            }
            return pending.size() < Closings.MOST_PENDING;
        });
        return new Closings(ofWindows, pending, pending.size() < Closings.MOST_PENDING);
    }

    /**
     * Makes the next statement: the windows from the last one's end up to this time, and the corrections of earlier ones.
     *
     * @param to the start of a window; if the count's zone is a field, midnight of its date in the pipeline's zone
     * @throws Refusal if a window may still get lines, or is partial and that is not accepted
     */
    public Statement close(Instant to, boolean acceptsPartial) {
        obstacleTo(to).ifPresent(Statements::refuse);
        try (StatementStore.Draft draft = draft(to)) {
            objectionTo(draft.statement(), acceptsPartial).ifPresent(Statements::refuse);
            draft.commit();
            return draft.statement();
        }
    }

    /** Says why this time can never be the end of the next statement, if it cannot. */
    public Optional<String> rangeError(Instant to) {
        if (!stored.count().isWindowed()) {
            return Optional.of("count " + name() + " has no windows, so it has no period to close; give it a window");
        }
        Windowing windowing = stored.windowing();
        long start = windowing.windows().startOf(to.getEpochSecond());
        Optional<Statement> last = list().stream().reduce((earlier, later) -> later);
        if (!to.equals(Instant.ofEpochSecond(start))) {
            return Optional.of("--to cuts through a window of count " + name() + "; the nearest ends are "
                    + windowing.textOf(start) + " and "
                    + windowing.textOf(windowing.windows().after(start)));
        } else if (last.filter(statement -> !goesOnFrom(statement, windowing)).isPresent()) {
            return Optional.of("count " + name() + " has another zone or window than when statement "
                    + last.get().number() + " ended at " + last.get().to()
                    + ", so lines would be billed twice or never; change it back");
        }
        return last.filter(statement -> statement.range().to() > start)
                .map(statement -> "statement " + statement.number() + " has closed count " + name() + " up to "
                        + statement.to() + " already");
    }

    /** Says why the windows before this time may still get lines, if they may. It can take some seconds. */
    public Optional<String> obstacleTo(Instant to) {
        rangeError(to).ifPresent(Statements::refuse);
        TimeSpan clicks = stored.windowing().clickTimesOf(new TimeSpan(Long.MIN_VALUE, to.getEpochSecond()));
        return new Readiness(job, status, unread)
                .obstacleBefore(Instant.ofEpochSecond(clicks.to()))
                .map(cause -> "count " + name() + " cannot be closed yet: " + cause);
    }

    /** Reads the next statement without making it. The caller closes the draft. */
    public StatementStore.Draft draft(Instant to) {
        rangeError(to).ifPresent(Statements::refuse);
        Status now = status.get();
        List<String> notices = new ArrayList<>(now.notices());
        List<String> former = list().isEmpty() ? store.formerNames() : List.of();
        if (!former.isEmpty()) {
            notices.add("this is the first statement of count " + name() + ", so it has all its windows, although there"
                    + " are statements under a name that the pipeline no longer has: " + SafeText.some(former));
        }
        notices.addAll(otherVersionsOfRecounts(now));
        long unsummed = now.ledger().unsummed().getOrDefault(name(), 0L);
        return store.draft(
                to.getEpochSecond(),
                new Statement.Basis(
                        versionsOf("list", now),
                        versionsOf("table", now),
                        notices,
                        now.ledger().rejected(),
                        unsummed));
    }

    /** Says why a draft should not be made, if it should not. */
    public Optional<String> objectionTo(Statement draft, boolean acceptsPartial) {
        if (draft.range().isEmpty() && draft.corrections() == 0) {
            return Optional.of("statement " + (draft.number() - 1) + " has closed count " + name() + " up to "
                    + draft.to() + " already, and no correction is pending");
        }
        if (draft.partial().isEmpty() || acceptsPartial) {
            return Optional.empty();
        }
        String windows = SafeText.some(
                draft.partial().stream().map(draft.windowing()::optionsFor).toList());
        return Optional.of(
                draft.partial().get(0).from() < draft.range().from()
                        ? "count " + name() + " has corrections of windows that were billed before a reset (" + windows
                                + "), which lost logs or a forgotten --no-refill would cause too; check them with --dry-run, and bill them with --accept-partial"
                        : "some windows of count " + name() + " are partial or have expired (" + windows
                                + "); recount them, or bill them as they are with --accept-partial");
    }

    /** Whether the clicks before a statement's end are the same ones under these windows. */
    private static boolean goesOnFrom(Statement last, Windowing windowing) {
        long end = last.range().to();
        return windowing.windows().startOf(end) == end
                && (windowing.isByField()
                        ? last.windowing().isByField()
                                && last.zone().equals(windowing.ofPipeline().normalized())
                        : !last.windowing().isByField());
    }

    /** Names each list and table of which a recount since the last close has used another version than the latest run. */
    private List<String> otherVersionsOfRecounts(Status now) {
        Instant since = list().stream().map(Statement::closedAt).reduce(Instant.MIN, (earlier, later) -> later);
        List<String> sentences = new ArrayList<>();
        for (RecountRecord recount : now.recounts()) {
            if (!recount.at().isBefore(since) && recount.counts().contains(name())) {
                for (String kind : List.of("list", "table")) {
                    Map<String, String> used = new TreeMap<>(kind.equals("list") ? recount.lists() : recount.tables());
                    used.entrySet().removeAll(versionsOf(kind, now).entrySet());
                    used.forEach((name, version) ->
                            sentences.add("the recount of " + recount.at().truncatedTo(ChronoUnit.SECONDS)
                                    + " has used version " + version + " of " + kind + " " + name));
                }
            }
        }
        return sentences;
    }

    private boolean hasTheRowsOf(Statement statement) {
        Count count = stored.count();
        return statement.count().window().equals(count.window())
                && statement.count().by().stream()
                        .map(Case::fold)
                        .toList()
                        .equals(count.by().stream().map(Case::fold).toList());
    }

    private String name() {
        return stored.count().name();
    }

    private static Map<String, String> versionsOf(String kind, Status now) {
        Map<String, String> versions = new TreeMap<>();
        for (LoadStatus reference : now.references()) {
            if (reference.kind().equals(kind)) {
                versions.put(reference.name(), reference.version());
            }
        }
        return versions;
    }

    private static void refuse(String cause) {
        throw new Refusal(cause);
    }
}
