package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.engine.keyed.MergedRuns;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts that a batch has read, and then those of the lines that its joins have released. */
final class BatchParts {
    /** Fewer lines are not worth a further task. */
    private static final int FEWEST_LINES = 4096;

    final List<JoinSummary> summaries;

    private final List<PartPlaces.OfSlices> read;
    private final JoinedBatch batch;

    /** For each further part, the stay that each of its rows has ended. */
    private final List<List<Stay>> released = new ArrayList<>();

    /** Makes the stay of a line. The earlier one is null if the line has just been read. */
    @FunctionalInterface
    interface Arrivals {
        Stay stayOf(HeldLine line, Position at, @Nullable Stay earlier);
    }

    BatchParts(List<JoinSummary> summaries, List<PartPlaces.OfSlices> read, JoinedBatch batch) {
        this.summaries = new ArrayList<>(summaries);
        this.read = read;
        this.batch = batch;
    }

    /** Gives each line that a join holds its stay, in the merged order. */
    List<Stay> arrivalsAt(int join, Arrivals arrivals) {
        int most = summaries.stream()
                .mapToInt(part -> part.joins().get(join).held().size())
                .sum();
        long[] orders = new long[most];
        long[] ties = new long[most];
        List<Supplier<Stay>> taken = new ArrayList<>(most);
        List<PartPlaces> places = places(List.of());
        for (int part = 0; part < summaries.size(); part++) {
            JoinSummary.OfJoin own = summaries.get(part).joins().get(join);
            PartPlaces.Cursor place = places.get(part).cursor();
            for (int i = 0; i < own.held().size(); i++) {
                if (place.moveTo(own.rows()[i], own.orders()[i])) {
                    HeldLine line = own.held().get(i);
                    Stay earlier = stayOf(part, own.rows()[i]);
                    Position at = earlier == null ? Position.of(place.order, place.tie) : earlier.left();
                    orders[taken.size()] = place.order;
                    ties[taken.size()] = place.tie;
                    taken.add(() -> arrivals.stayOf(line, at, earlier));
                }
            }
        }
        return IntStream.of(MergedRuns.sort(orders, ties, taken.size()))
                .mapToObj(i -> taken.get(i).get())
                .toList();
    }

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
            released.addAll(parts);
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
        released.forEach(part -> part.forEach(stay -> all.add(stay.left())));
        all.addAll(more);
        long[] orders = all.stream().mapToLong(Position::order).toArray();
        long[] ties = Position.tiesOf(all);
        List<PartPlaces> places = new ArrayList<>(read);
        for (int part = 0, from = 0, to; part <= released.size(); part++, from = to) {
            to = part < released.size() ? from + released.get(part).size() : all.size();
            long digest = part < released.size()
                    ? summaries.get(read.size() + part).part().digest()
                    : 0;
            places.add(new PartPlaces.OfRows(
                    digest, Arrays.copyOfRange(orders, from, to), Arrays.copyOfRange(ties, from, to)));
        }
        return places;
    }

    private @Nullable Stay stayOf(int part, int row) {
        return part < read.size() ? null : released.get(part - read.size()).get(row);
    }
}
