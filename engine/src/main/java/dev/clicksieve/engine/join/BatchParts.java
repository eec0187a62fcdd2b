package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts that a batch has read, and then those of the lines that its joins have released. */
final class BatchParts {
    /** Fewer lines are not worth a further task. */
    private static final int FEWEST_LINES = 4096;

    final List<JoinSummary> summaries;

    private final List<PartPlaces.OfSlices> read;
    private final JoinedBatch batch;

    private final BatchClock clock;

    /** By the number of a part: the places of its rows, if they are those of the lines that were read. */
    private final Map<Integer, PartPlaces> ownPlaces = new HashMap<>();

    /** By the number of any other part: the stay that each of its rows has ended. */
    private final Map<Integer, List<Stay>> released = new TreeMap<>();

    BatchParts(List<JoinSummary> summaries, List<PartPlaces.OfSlices> read, BatchClock clock, JoinedBatch batch) {
        this.summaries = new ArrayList<>(summaries);
        this.read = read;
        this.clock = clock;
        this.batch = batch;
        read.forEach(places -> ownPlaces.put(ownPlaces.size(), places));
    }

    /** Gives a stay to each line that a join holds for the driver. */
    List<Stay> arrivalsAt(int join) {
        List<Stay> stays = new ArrayList<>();
        List<PartPlaces> places = places(List.of());
        for (int part = 0; part < summaries.size(); part++) {
            HeldLines<List<HeldLine>> held =
                    summaries.get(part).joins().get(join).held();
            PartPlaces.Cursor place = places.get(part).cursor();
            for (int i = 0; i < held.lines.size(); i++) {
                if (place.moveTo(held.rows[i], held.orders[i])) {
                    Stay earlier = stayOf(part, held.rows[i]);
                    stays.add(
                            earlier == null
                                    ? firstStayOf(held.lines.get(i), place.order, place.tie)
                                    : earlier.next(held.lines.get(i)));
                }
            }
        }
        return stays;
    }

    /**
     * Lets the lines that have asked the shards themselves go on as further parts, if they have a partner. It returns what has
     * become of them.
     */
    InPlace addAnswered(int join, List<PartnerResult> results) {
        if (summaries.stream().allMatch(part -> part.joins().get(join).questions() == 0)) {
            return new InPlace(0, List.of());
        }
        List<Answers> answers = IntStream.range(0, read.size())
                .mapToObj(part -> Answers.of(join, part, read.get(part), results))
                .toList();
        long matched = 0;
        List<Stay> others = new ArrayList<>();
        for (JoinSummary part : batch.screenAnswered(answers)) {
            Seekers.Summary answered = part.answered();
            ownPlaces.put(
                    summaries.size(), new PartPlaces.OfRows(part.part().digest(), answered.orders(), answered.ties()));
            summaries.add(part);
            matched += answered.orders().length;
            for (Seekers.Unmatched other : answered.others()) {
                Stay stay = firstStayOf(other.line(), other.order(), other.tie());
                stay.pairing = other.pairing();
                others.add(stay);
            }
        }
        return new InPlace(matched, others);
    }

    /** How many lines have gone on in their own places, and the stays of the others, which have their answers. */
    record InPlace(long matched, List<Stay> others) {}

    /** Screens these lines as further parts. A part has lines of one source, and those of each log together. */
    void add(List<Stay> stays, Function<Stay, HeldLine> lineOf) {
        Map<HeldLine.Log, List<Stay>> byLog = new LinkedHashMap<>();
        IdentityHashMap<HeldLine.Log, List<Stay>> byObject = new IdentityHashMap<>();
        stays.forEach(stay -> byObject.computeIfAbsent(
                        stay.line.line().log(), log -> byLog.computeIfAbsent(log, unused -> new ArrayList<>()))
                .add(stay));
        Map<String, List<Stay>> byInput = new LinkedHashMap<>();
        byLog.forEach((log, ofLog) -> byInput.computeIfAbsent(log.input(), unused -> new ArrayList<>())
                .addAll(ofLog));
        int lines = Math.max(FEWEST_LINES, stays.size() / Math.max(2, read.size()) + 1);
        List<List<Stay>> parts = byInput.values().stream()
                .flatMap(all -> IntStream.iterate(0, from -> from < all.size(), from -> from + lines)
                        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + lines))))
                .toList();
        if (!parts.isEmpty()) {
            IntStream.range(0, parts.size()).forEach(nth -> released.put(summaries.size() + nth, parts.get(nth)));
            summaries.addAll(batch.screen(parts.stream()
                    .map(part -> part.stream().map(lineOf).toList())
                    .toList()));
        }
    }

    Position positionOf(PartnerResult.Arrival partner) {
        Stay earlier = stayOf(partner.part(), partner.row());
        return earlier == null ? Position.of(partner.order(), partner.tie()) : earlier.left();
    }

    /** The places of all parts, and then those of some more rows. */
    List<PartPlaces> places(List<Position> more) {
        List<Position> all = new ArrayList<>();
        released.values().forEach(part -> part.forEach(stay -> all.add(stay.left())));
        all.addAll(more);
        long[] orders = all.stream().mapToLong(Position::order).toArray();
        long[] ties = Position.tiesOf(all);
        List<PartPlaces> places = new ArrayList<>();
        int from = 0;
        for (int part = 0; part < summaries.size(); part++) {
            int to = from + released.getOrDefault(part, List.of()).size();
            places.add(
                    ownPlaces.containsKey(part)
                            ? ownPlaces.get(part)
                            : placesOfRows(summaries.get(part).part().digest(), orders, ties, from, to));
            from = to;
        }
        // The further rows are the driver's own questions. They are of no log, so they have no digest.
        places.add(placesOfRows(0, orders, ties, from, all.size()));
        return places;
    }

    private static PartPlaces placesOfRows(long digest, long[] orders, long[] ties, int from, int to) {
        return new PartPlaces.OfRows(digest, Arrays.copyOfRange(orders, from, to), Arrays.copyOfRange(ties, from, to));
    }

    private Stay firstStayOf(HeldLine line, long order, long tie) {
        Position at = Position.of(order, tie);
        Tick tick = clock.tickAt(at);
        return new Stay(new WaitingLine(0, line, tick.now(), tick.waitsFrom(line.millis())), at);
    }

    private @Nullable Stay stayOf(int part, int row) {
        List<Stay> stays = released.get(part);
        return stays == null ? null : stays.get(row);
    }
}
