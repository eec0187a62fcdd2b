package dev.clicksieve.adapters.file.follow;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.FingerprintIndex;
import dev.clicksieve.adapters.file.mark.Passage;
import dev.clicksieve.adapters.file.mark.Period;
import dev.clicksieve.adapters.file.mark.PeriodIndex;
import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.RotatedNames;
import dev.clicksieve.adapters.file.volume.Volume;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Every log that has a mark, indexed so that no question about one file goes through all the others. */
public final class Logs {
    private final Map<String, Log> byId = new HashMap<>();
    private final Map<String, Log> byPath = new LinkedHashMap<>();
    private final Map<Volume.Version, Log> byVersion = new HashMap<>();
    private final Multimap<String, Log> byRecords =
            MultimapBuilder.treeKeys().linkedHashSetValues().build();
    private final Multimap<String, Log> copiesByOriginal = LinkedHashMultimap.create();
    private final Multimap<String, Log> soughtByName = LinkedHashMultimap.create();
    private final Multimap<String, Log> byFormerPath = LinkedHashMultimap.create();
    private final Multimap<Long, Log> byOpening = LinkedHashMultimap.create();
    private final FingerprintIndex<Log> lostByFingerprint = new FingerprintIndex<>();
    private final PeriodIndex<Log> byTimes = new PeriodIndex<>();
    private final LogIdentities identities = new LogIdentities();
    private final Set<Log> lost = new LinkedHashSet<>();
    private final Set<Log> sought = new LinkedHashSet<>();
    private final Set<Log> unread = new LinkedHashSet<>();
    private final Set<Log> waiting = new LinkedHashSet<>();
    private final Map<String, String> changedMarks = new HashMap<>();
    private final List<Log> uncommitted = new ArrayList<>();
    private final FileContext context;

    public interface Change<E extends Exception> {
        void run() throws E;
    }

    public Logs(FileContext context) {
        this.context = context;
    }

    /**
     * Builds the logs of a stored position. What this run knows of a file is kept if its mark is unchanged. A new
     * log whose first batch was dropped is found again through its open file.
     */
    public Logs at(Map<String, FileMark> position) {
        Logs logs = new Logs(context);
        position.forEach((id, mark) -> {
            Log known = byId.get(id);
            Log log = known != null && known.mark.equals(mark) ? known : new Log(id, mark, context.nanos());
            if (known != null) {
                log.wasSeen = known.wasSeen;
                log.layouts = known.layouts;
            }
            logs.index(log);
        });
        for (Log log : uncommitted) {
            if (!position.containsKey(log.id)
                    && byId.containsKey(log.id)
                    && log.isReadFromItsStart
                    && context.open().has(log)) {
                FileMark unread = log.mark
                        .readTo(0, log.mark.fingerprints().stream().limit(1).toList())
                        .withHoles(List.of())
                        .finishedAt(0);
                Log again = logs.add(new Log(log.id, unread.lost(FileMark.State.SOUGHT, Instant.now()), log.nanos));
                again.isReadFromItsStart = true;
                again.wasSeen = true;
            }
        }
        return logs;
    }

    /** Notes that the store has every mark that {@link #takeChanges} has returned. */
    public void committed() {
        uncommitted.clear();
    }

    /** Whether the setting names the log's file, or did before rotation renamed it. */
    public boolean isWanted(Log log) {
        return context.names().matches(log.mark.home()) || context.names().matches(log.path());
    }

    public List<Log> followed() {
        return List.copyOf(byPath.values());
    }

    public Collection<Log> lost() {
        return Collections.unmodifiableSet(lost);
    }

    /** The lost logs that the setting still wants, and that have not been given up. */
    List<Log> sought() {
        return List.copyOf(sought);
    }

    /** The sought logs that were written under this name, in any folder. */
    List<Log> soughtAs(String name) {
        return List.copyOf(soughtByName.get(name));
    }

    List<Log> lostBeginningAs(Content content, long start) throws IOException {
        return lostByFingerprint.matching(content, start);
    }

    /** The logs that have unread lines, oldest first. */
    public List<Log> unread() {
        return unread.stream().sorted(Log.OLDEST_FIRST).toList();
    }

    public boolean hasUnread() {
        return !unread.isEmpty();
    }

    public List<Log> waiting() {
        return List.copyOf(waiting);
    }

    public Optional<Log> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<Log> at(String path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** The log whose records this run has seen in this very file, under any name, if the file has not changed since. */
    Optional<Log> seenIn(Volume.Entry file) {
        return Optional.ofNullable(byVersion.get(file.version()))
                .filter(log -> Compression.of(log.path()).equals(Compression.of(file.path())));
    }

    /** How many files this run has identified that were last written before this time. */
    long identifiedOlderThan(Instant time) {
        return byVersion.values().stream()
                .filter(log -> log.file().modifiedAt().isBefore(time))
                .count();
    }

    /** The followed files that are left out as copies. */
    List<Log> copies() {
        return copiesByOriginal.values().stream()
                .filter(copy -> !copy.mark.isLost())
                .toList();
    }

    boolean hasLostItsOriginal(Log copy) {
        return withId(copy.mark.copyOf())
                .map(original -> original.mark.isLost())
                .orElse(true);
    }

    List<Log> copiesOf(Log original) {
        return List.copyOf(copiesByOriginal.get(original.id));
    }

    /**
     * The followed logs that can show a copy, and that may be the beginning of this file or begin with it. Originals
     * come before copies.
     */
    List<Log> beginningAs(FileHead fileHead) {
        String records = fileHead.firstRecords();
        var inOrder = (SortedMap<String, Collection<Log>>) byRecords.asMap();
        return inOrder.subMap(records, records + Character.MAX_VALUE).values().stream()
                .flatMap(Collection::stream)
                .filter(log -> log.fileHead.orElseThrow().agreesWith(fileHead))
                .sorted(Comparator.comparing(Log::isCopy))
                .toList();
    }

    /** The logs that have left this path, other than by rotation. */
    List<Log> formerlyAt(String path) {
        return List.copyOf(byFormerPath.get(path));
    }

    /** The logs, followed or lost, whose first lines this passage may repeat. */
    List<Log> openingAs(Passage opening) {
        return opening.pairs().stream()
                .flatMap(pair -> byOpening.get(pair).stream())
                .distinct()
                .toList();
    }

    /** The logs, followed or lost, whose first and last lines enclose this time. */
    List<Log> writtenAt(long time) {
        return byTimes.at(time);
    }

    /** The logs, followed or lost, whose earliest line falls in this period. */
    List<Log> begunIn(Period period) {
        return byTimes.beginningIn(period);
    }

    /** Gives a file that this run has just seen a log of its own. */
    void add(FileMark mark, Optional<FileHead> fileHead) {
        Log log = new Log(FileMark.PREFIX + UUID.randomUUID(), mark, context.nanos());
        log.isReadFromItsStart = mark.offset() == 0;
        log.see(mark, fileHead);
        add(log);
    }

    private Log add(Log log) {
        changedMarks.put(log.id, log.mark.stored());
        uncommitted.add(log);
        index(log);
        return log;
    }

    /** Every change to a log goes through here. One that fails halfway is recorded as far as it got. */
    public <E extends Exception> void change(Log log, Change<E> change) throws E {
        FileMark before = log.mark;
        unindex(log);
        try {
            change.run();
        } finally {
            index(log);
            if (!log.mark.equals(before)) {
                changedMarks.put(log.id, log.mark.stored());
            }
        }
    }

    /** What the ids of a log's lines are made from. Its first record must be whole. */
    public String identify(Log log) {
        if (log.mark.identity().isEmpty()) {
            String identity = identities.newFor(log, context);
            change(log, () -> log.mark = log.mark.identifiedAs(identity));
        }
        return log.mark.identity();
    }

    void remove(Log log) {
        unindex(log);
        byId.remove(log.id);
        changedMarks.put(log.id, "");
    }

    /** The marks that have changed since this was last called. */
    public Map<String, String> takeChanges() {
        Map<String, String> taken = Map.copyOf(changedMarks);
        changedMarks.clear();
        return taken;
    }

    private void index(Log log) {
        byId.put(log.id, log);
        identities.add(log);
        if (log.hasMore && (log.isDeleted || !log.mark.isLost())) {
            unread.add(log);
        }
        if (log.wait != Log.Wait.NONE) {
            waiting.add(log);
        }
        if (log.isCurrent && log.fileHead.isPresent()) {
            byVersion.put(log.file().version(), log);
        }
        if (log.isCopy()) {
            copiesByOriginal.put(log.mark.copyOf(), log);
        }
        formerPathsOf(log).forEach(path -> byFormerPath.put(path, log));
        log.mark.firstLines().keys().forEach(key -> byOpening.put(key, log));
        byTimes.add(log.times(), log);
        if (log.mark.isLost()) {
            lost.add(log);
            log.mark.fingerprints().stream().findFirst().ifPresent(first -> lostByFingerprint.add(first, log));
            if (log.mark.state() == FileMark.State.SOUGHT && isWanted(log)) {
                sought.add(log);
                namesOf(log).forEach(name -> soughtByName.put(name, log));
            }
            return;
        }
        byPath.put(log.path(), log);
        log.fileHead.filter(FileHead::canShowACopy).ifPresent(fileHead -> byRecords.put(fileHead.firstRecords(), log));
    }

    private void unindex(Log log) {
        Stream.of(lost, sought, unread, waiting).forEach(logs -> logs.remove(log));
        byPath.remove(log.path(), log);
        byVersion.remove(log.file().version(), log);
        log.mark.fingerprints().stream().findFirst().ifPresent(first -> lostByFingerprint.remove(first, log));
        log.fileHead.ifPresent(fileHead -> byRecords.remove(fileHead.firstRecords(), log));
        formerPathsOf(log).forEach(path -> byFormerPath.remove(path, log));
        log.mark.firstLines().keys().forEach(key -> byOpening.remove(key, log));
        byTimes.remove(log);
        identities.remove(log);
        copiesByOriginal.remove(log.mark.copyOf(), log);
        namesOf(log).forEach(name -> soughtByName.remove(name, log));
    }

    private static Stream<String> formerPathsOf(Log log) {
        FileMark mark = log.mark;
        boolean wasMoved = !mark.path().equals(mark.home()) && !mark.mayRotateTo(mark.path());
        return Stream.concat(
                mark.isLost() ? Stream.of(mark.path()) : Stream.empty(),
                wasMoved ? Stream.of(mark.home()) : Stream.empty());
    }

    private static List<String> namesOf(Log log) {
        String own = Volume.nameOf(log.mark.home());
        return log.mark.target().isEmpty() ? List.of(own) : List.of(own, RotatedNames.logOf(log.mark.target()));
    }
}
