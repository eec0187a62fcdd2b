package dev.clicksieve.application.refresh;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.Followed;
import dev.clicksieve.application.reference.LastGood;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.ReferenceLoader;
import dev.clicksieve.application.reference.ReferenceLoader.Loaded;
import dev.clicksieve.domain.reference.Hold;
import dev.clicksieve.domain.table.RowsInForce;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.Lazy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The version of one list or table that is in force. A newer one replaces it, unless that is unusable or is under a
 * {@link Hold}. The same holds between the last run's version and the first of this run.
 */
final class GuardedReference<H> {
    private final Job job;
    private final Followed<H> followed;
    private final ReferenceLoader<H> loader;
    private final Broadcaster<H> broadcaster;
    private final boolean isGuarded;
    private final VersionKeeper keeper;
    private final Consumer<String> incidents;
    private final LostEntries lostEntries;
    private final Lazy<Optional<LastGood>> ofLastRun;

    /** It is empty while a version is held back and no copy of the last good one is kept. */
    private final Map<String, H> handles = new LinkedHashMap<>();

    /** Versions of a table that are no longer in force, and are loaded for lines that are read again. */
    private final Map<String, H> earlier = new HashMap<>();

    private final Set<String> earlierInUse = new HashSet<>();
    private @Nullable Loaded<H> newest;

    /** Its time is on the steady clock, which the wall clock was ahead of by {@link #toWallClock} when it began. */
    private Optional<Hold> hold = Optional.empty();

    private Duration toWallClock = Duration.ZERO;
    private boolean isKept;
    private volatile @Nullable LoadStatus status;
    private volatile List<String> warnings = List.of();
    private volatile List<String> sampleKeys = List.of();
    private volatile Optional<RowsInForce> rowsInForce = Optional.empty();
    private volatile Optional<String> notice = Optional.empty();

    /** @param isGuarded is false for a version that is only searched, as its size is not known */
    GuardedReference(
            Job job,
            Followed<H> followed,
            boolean isGuarded,
            Broadcaster<H> broadcaster,
            VersionKeeper keeper,
            Consumer<String> incidents) {
        this.job = job;
        this.followed = followed;
        this.loader = followed.loader();
        this.broadcaster = broadcaster;
        this.keeper = keeper;
        this.incidents = incidents;
        this.lostEntries = new LostEntries(followed, keeper, job.notices());
        this.isGuarded = isGuarded;
        this.ofLastRun = Lazy.of(() -> followed.origin().isEmpty() ? Optional.empty() : keeper.lastGood(followed));
    }

    /** Looks for a newer version, and decides which one is in force. */
    void refresh() {
        Instant now = job.steadyClock().instant();
        try {
            loader.poll(now).ifPresent(this::offer);
        } catch (Refusal | Outage e) {
            if (!loader.keepsLastVersionAfter(e) || (status == null && !startFromCopy())) {
                throw e;
            }
            setTrouble(String.valueOf(e.getMessage()), "until that is put right" + lostEntries.clauseFor(status(), ""));
            return;
        }
        if (newest == null) {
            status = status().troubled("");
            notice = Optional.empty();
        } else {
            decide(newest, loader.readAt(now));
        }
    }

    /** Has the keeper record the version in force and the hold, unless it has done so. */
    void keep() {
        if (!isKept) {
            LastGood good = new LastGood(
                    followed.origin(),
                    status(),
                    hold.map(held -> held.shiftedBy(toWallClock)),
                    job.clock().instant());
            isKept = keeper.keep(good, () -> newest == null ? loader.copy() : Optional.empty());
        }
    }

    Map<String, H> handles() {
        return handles;
    }

    /** Any thread may ask, once {@link #refresh} has returned. */
    LoadStatus status() {
        return requireNonNull(status);
    }

    /** Why a newer version is not in force, and then the warnings about the one that is. Any thread may ask. */
    Stream<String> notices() {
        return Stream.concat(notice.stream(), warnings.stream());
    }

    List<String> sampleKeys() {
        return sampleKeys;
    }

    /** What the version in force has in force when, if it is of a dated table. */
    Optional<RowsInForce> rowsInForce() {
        return rowsInForce;
    }

    /** Whether the last good version had entries. */
    boolean hadEntries() {
        return status == null ? keeper.hadEntries(followed) : status().size() > 0;
    }

    /** Returns nothing if no copy of that version is kept. */
    Optional<H> handleOfEarlier(String version) {
        earlierInUse.add(version);
        if (!earlier.containsKey(version)) {
            restore(version).ifPresent(copy -> copy.handles().values().forEach(handle -> earlier.put(version, handle)));
        }
        return Optional.ofNullable(earlier.get(version));
    }

    /** Releases the earlier versions that have not been asked for since the last call. */
    void releaseUnusedEarlier() {
        Set.copyOf(earlier.keySet()).stream()
                .filter(version -> !earlierInUse.contains(version))
                .forEach(version -> broadcaster.release(requireNonNull(earlier.remove(version))));
        earlierInUse.clear();
    }

    /** Loads a version from its copy, unless none is kept or it no longer fits the pipeline. */
    private Optional<Loaded<H>> restore(String version) {
        try {
            return keeper.copyOf(followed.key(), version).map(followed.restorer());
        } catch (Refusal unfit) {
            return Optional.empty();
        }
    }

    /** Stops reading, and releases a version that is held back. */
    void freeze() {
        loader.close();
        Optional.ofNullable(newest).ifPresent(held -> held.handles().values().forEach(broadcaster::release));
        newest = null;
    }

    void close() {
        freeze();
        release(handles);
        release(earlier);
    }

    /** A stored list that has vanished has no file to restore, so a start falls back on its copy, if one is kept. */
    private boolean startFromCopy() {
        ofLastRun
                .get()
                .filter(LastGood::isOfStoredList)
                .map(LastGood::status)
                .ifPresent(good -> restore(good.version()).ifPresent(copy -> {
                    install(copy);
                    status = good;
                }));
        return status != null;
    }

    /** A loader may give only the handles that have changed, so those of a held version are carried on. */
    private void offer(Loaded<H> loaded) {
        Map<String, H> all = new LinkedHashMap<>(newest == null ? Map.of() : newest.handles());
        replace(all, loaded.handles());
        newest = new Loaded<>(
                all,
                loaded.version(),
                loaded.size(),
                loaded.changed(),
                loaded.warnings(),
                loaded.sampleKeys(),
                loaded.rowsInForce());
    }

    private void decide(Loaded<H> candidate, Instant readAt) {
        Optional<LastGood> previous = status == null && isGuarded ? ofLastRun.get() : Optional.empty();
        Optional<LoadStatus> good = Optional.ofNullable(status).or(() -> previous.map(LastGood::status));
        Optional<Hold> before = hold.or(() -> previous.flatMap(LastGood::hold)
                .map(held -> held.shiftedBy(clockOffset().negated())));
        Optional<Hold> next = good.filter(last -> !loader.wasShrunkOnPurpose(last))
                .flatMap(last -> Hold.on(candidate.size(), last.size(), before, readAt));
        if (next.isPresent()) {
            holdBack(candidate, good.orElseThrow(), next.get());
        } else {
            good.ifPresent(last -> recordIncidents(candidate, last));
            take(candidate);
        }
    }

    private void holdBack(Loaded<H> candidate, LoadStatus good, Hold next) {
        if (status == null || (hold.isEmpty() && !loader.hasLastingHandles())) {
            release(handles);
            restore(good.version()).ifPresent(this::install);
            status = good.troubled("");
        }
        if (!hold.equals(Optional.of(next))) {
            hold = Optional.of(next);
            toWallClock = clockOffset();
            isKept = false;
        }
        loader.readSoon();
        setTrouble(
                "the new version of " + good.subject() + " is held back, as it has " + good.amount(candidate.size())
                        + " in place of " + SafeText.number(good.size()),
                "until the new one has grown back, or until "
                        + next.shiftedBy(toWallClock)
                                .endFor(candidate.size(), good.size())
                                .truncatedTo(ChronoUnit.SECONDS)
                        + lostEntries.clauseFor(good, candidate.version()));
    }

    private void take(Loaded<H> loaded) {
        LoadStatus taken = new LoadStatus(followed.key(), loaded.version(), loaded.size(), loaded.changed(), "");
        install(loaded);
        if (status != null) {
            job.notices().tell(taken.subject() + " has changed; its size is " + SafeText.number(taken.size()));
        }
        status = taken;
        notice = Optional.empty();
        newest = null;
        hold = Optional.empty();
        isKept = false;
    }

    /** A table that was loaded by command is not held back, but its file may still have been cut short. */
    private void recordIncidents(Loaded<H> taken, LoadStatus good) {
        if (loader.hasGoneBackFrom(good)) {
            incidents.accept(good.subject() + " has gone back with the store to how it was at " + taken.changed()
                    + "; repeat the changes that were made to it after that");
        }
        if (!good.isOfTable() && loader.wasShrunkOnPurpose(good)) {
            return;
        }
        Instant now = job.clock().instant().truncatedTo(ChronoUnit.SECONDS);
        String lost = lostEntries.clauseFor(good, taken.version());
        boolean onlyCommandsShrinkIt = followed.isStored() && !good.isOfTable();
        if (!lost.isEmpty()) {
            incidents.accept(good.subject() + " has been in force since " + now
                    + " without some entries, which the store had lost;"
                    + " add them again with blacklist add, and recount the clicks that were read since" + lost);
        } else if (onlyCommandsShrinkIt ? taken.size() < good.size() : Hold.isSuspect(good.size(), taken.size())) {
            incidents.accept(good.subject() + " went from " + good.amount(good.size()) + " to "
                    + SafeText.number(taken.size()) + ", and that version was taken at " + now
                    + "; if that was not meant, restore it and recount the clicks that were read since");
        }
    }

    private void install(Loaded<H> loaded) {
        replace(handles, loaded.handles());
        loaded.warnings().forEach(job.notices()::tell);
        warnings = loaded.warnings();
        sampleKeys = loaded.sampleKeys();
        rowsInForce = loaded.rowsInForce();
    }

    /** @param until says for how long the trouble will keep a newer version out of force */
    private void setTrouble(String trouble, String until) {
        String fallback = handles.isEmpty()
                ? "no copy of its last good version is kept, so a run judges no click"
                : "the last good version of " + status().subject() + " stays in force";
        Optional<String> sentence = Optional.of(trouble + "; " + fallback + " " + until);
        status = status().troubled(trouble);
        // Without handles, the failure of each batch has this sentence, and is logged.
        if (!sentence.equals(notice) && !handles.isEmpty()) {
            job.notices().tell(sentence.get());
        }
        notice = sentence;
    }

    private Duration clockOffset() {
        return Duration.between(job.steadyClock().instant(), job.clock().instant());
    }

    private void replace(Map<String, H> some, Map<String, H> newer) {
        newer.forEach(
                (name, handle) -> Optional.ofNullable(some.put(name, handle)).ifPresent(broadcaster::release));
    }

    private void release(Map<String, H> some) {
        some.values().forEach(broadcaster::release);
        some.clear();
    }
}
