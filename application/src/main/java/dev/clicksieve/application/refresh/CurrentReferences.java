package dev.clicksieve.application.refresh;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.Followed;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.Loaders;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import io.vavr.control.Try;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The versions of a pipeline's lists and tables that are in force. A run does not start if one cannot be read. After
 * the start, the last good version stays in force.
 */
public final class CurrentReferences<H> implements AutoCloseable {
    private enum Use {
        RUN,
        READ,
        SEARCH
    }

    private final Job job;
    private final Use use;
    private final VersionKeeper keeper;

    /** In the order in which a line needs them. It does not change once all are loaded. */
    private final Map<String, GuardedReference<H>> references = new LinkedHashMap<>();

    private final List<String> incidents = new ArrayList<>();
    private Consumer<String> recorder = incidents::add;
    private List<LoadStatus> notLoaded = List.of();
    private volatile Map<String, String> earlierVersions = Map.of();
    private boolean isFrozen;

    private CurrentReferences(Job job, ReferenceStore state, Use use) {
        this.job = job;
        this.use = use;
        this.keeper = new VersionKeeper(job, state, use == Use.RUN);
    }

    /**
     * Loads every list and table for a run that is about to {@link #own} the pipeline. If one is held back and its last
     * good version is not kept, the run starts, and {@link #refresh} throws an {@link Outage} for as long as that
     * lasts.
     */
    public static <H> CurrentReferences<H> forRun(Job job, ReferenceStore state, Broadcaster<H> broadcaster) {
        return new CurrentReferences<H>(job, state, Use.RUN).loadAll(state, broadcaster);
    }

    /** Loads the versions that a run would have in force, and writes nothing. */
    public static <H> CurrentReferences<H> of(Job job, ReferenceStore state, Broadcaster<H> broadcaster) {
        return new CurrentReferences<H>(job, state, Use.READ).loadAll(state, broadcaster);
    }

    /**
     * Loads nothing, for clicks that need no list or table. It keeps the sizes that the previous run has reported,
     * because a later start needs them to refuse a file that has been emptied.
     */
    public static <H> CurrentReferences<H> none(Job job, ReferenceStore state) {
        CurrentReferences<H> none = new CurrentReferences<H>(job, state, Use.READ);
        none.notLoaded = state.heartbeats().last().stream()
                .flatMap(last -> last.references().stream())
                .map(status -> status.troubled(""))
                .toList();
        return none;
    }

    /**
     * Searches each list and table for the values that it is asked about. For one line, that is quicker than loading.
     * One whose last good version may be in force is loaded, as only that shows which version it is.
     */
    public static CurrentReferences<Reference> searching(Job job, ReferenceStore state) {
        Broadcaster<Reference> local = new Broadcaster.Local(Containers.PLAIN);
        return new CurrentReferences<Reference>(job, state, Use.SEARCH).loadAll(state, local);
    }

    /**
     * Says that the pipeline has been taken over. From now on, a run keeps its versions in the job's witness.
     *
     * @param incidentRecorder is given each incident, those of the loading included
     */
    public void own(Consumer<String> incidentRecorder) {
        recorder = incidentRecorder;
        incidents.forEach(recorder);
        incidents.clear();
        if (use == Use.RUN) {
            keeper.startWriting();
            references.values().forEach(GuardedReference::keep);
        }
    }

    /**
     * Returns one whole version of each, in the order in which a line needs them, and releases those that it replaces.
     */
    public Map<String, H> refresh() {
        earlierVersions = Map.of();
        references.values().forEach(GuardedReference::releaseUnusedEarlier);
        if (!isFrozen) {
            references.values().forEach(GuardedReference::refresh);
            references.values().forEach(GuardedReference::keep);
            keeper.pruneNowAndThen();
        }
        whyOneIsMissing().ifPresent(cause -> {
            throw new Outage(cause);
        });
        return handles();
    }

    /**
     * Returns the handles of the last {@link #refresh}, but with these versions of some tables, or nothing if one of
     * them is not kept. Until the next refresh, {@link #versionsOf} names those versions.
     *
     * @param versionsByTable by the table's name; a table that the pipeline lacks is ignored
     */
    public Optional<Map<String, H>> withTables(Map<String, String> versionsByTable) {
        Map<String, H> handles = handles();
        Map<String, String> used = new HashMap<>();
        for (Table table : job.pipeline().tables()) {
            GuardedReference<H> reference = references.get(table.referenceKey());
            String version = versionsByTable.get(table.name());
            if (reference != null
                    && version != null
                    && !version.equals(reference.status().version())) {
                Optional<H> handle = reference.handleOfEarlier(version);
                if (handle.isEmpty()) {
                    return Optional.empty();
                }
                handles.put(table.referenceKey(), handle.get());
                used.put(table.referenceKey(), version);
            }
        }
        earlierVersions = used;
        return Optional.of(handles);
    }

    /** The size and age of each list and table. Any thread may call this. */
    public List<LoadStatus> loadStatuses() {
        return Stream.concat(notLoaded.stream(), references.values().stream().map(GuardedReference::status))
                .toList();
    }

    /** The version of each list or table that is in force, by its name. The kind is {@code list} or {@code table}. */
    public Map<String, String> versionsOf(String kind) {
        Map<String, String> versions = new TreeMap<>();
        loadStatuses().stream()
                .filter(status -> status.kind().equals(kind))
                .forEach(status ->
                        versions.put(status.name(), earlierVersions.getOrDefault(status.key(), status.version())));
        return versions;
    }

    /** The versions of the dated tables, but for those that {@link #withTables} has put an earlier one in place of. */
    public List<DatedVersion> datedVersions() {
        return references.values().stream()
                .filter(reference ->
                        !earlierVersions.containsKey(reference.status().key()))
                .flatMap(reference -> reference
                        .rowsInForce()
                        .map(rows -> new DatedVersion(
                                reference.status().name(), reference.status().version(), rows))
                        .stream())
                .toList();
    }

    /** Keeps the versions that are in force now, whatever happens to their files. */
    public CurrentReferences<H> frozen() {
        isFrozen = true;
        references.values().forEach(GuardedReference::freeze);
        return this;
    }

    /** The versions that are stale, and the warnings about those in force. Any thread may ask. */
    public List<String> notices() {
        return Stream.concat(references.values().stream().flatMap(GuardedReference::notices), keeper.notice().stream())
                .toList();
    }

    /** A few keys of a list or table, or none if they are not known. Any thread may ask. */
    public List<String> sampleKeysOf(String key) {
        return Optional.ofNullable(references.get(key))
                .map(GuardedReference::sampleKeys)
                .orElse(List.of());
    }

    @Override
    public void close() {
        try (keeper) {
            references.values().forEach(GuardedReference::close);
        }
    }

    private CurrentReferences<H> loadAll(ReferenceStore state, Broadcaster<H> broadcaster) {
        try {
            for (String key : job.pipeline().needs().referenceOrder()) {
                boolean searches = use == Use.SEARCH && !keeper.mayFallBack(key);
                BooleanSupplier hadEntries =
                        () -> requireNonNull(references.get(key)).hadEntries();
                Followed<H> followed =
                        new Loaders<>(job, state.references(), broadcaster, key, searches, hadEntries).follow();
                GuardedReference<H> reference = new GuardedReference<>(
                        job, followed, !searches, broadcaster, keeper, incident -> recorder.accept(incident));
                references.put(key, reference);
                reference.refresh();
            }
            whyOneIsMissing().filter(cause -> use != Use.RUN).ifPresent(cause -> {
                throw new Refusal(cause);
            });
            return this;
        } catch (RuntimeException e) {
            Try.run(this::close);
            throw e;
        }
    }

    private Optional<String> whyOneIsMissing() {
        return references.values().stream()
                .filter(reference -> reference.handles().isEmpty())
                .flatMap(GuardedReference::notices)
                .findFirst();
    }

    private Map<String, H> handles() {
        Map<String, H> handles = new LinkedHashMap<>();
        references.values().forEach(reference -> handles.putAll(reference.handles()));
        return handles;
    }
}
