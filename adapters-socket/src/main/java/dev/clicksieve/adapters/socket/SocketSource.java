package dev.clicksieve.adapters.socket;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.socket.http.BodyLimits;
import dev.clicksieve.adapters.socket.http.BodyReader;
import dev.clicksieve.adapters.socket.http.HttpSenders;
import dev.clicksieve.adapters.socket.http.RequestSpooler;
import dev.clicksieve.adapters.socket.intake.Senders;
import dev.clicksieve.adapters.socket.spool.Spool;
import dev.clicksieve.adapters.socket.spool.SpoolBacklog;
import dev.clicksieve.adapters.socket.spool.SpoolFolder;
import dev.clicksieve.adapters.socket.spool.SpoolReader;
import dev.clicksieve.adapters.socket.spool.SpoolReplay;
import dev.clicksieve.adapters.socket.tcp.Connector;
import dev.clicksieve.adapters.socket.tcp.Listener;
import dev.clicksieve.adapters.socket.tcp.Receiver;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Gaps;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Lines from senders over TCP or HTTP. Only bytes that are synced to the spool are planned, and slices carry them to
 * the executors.
 */
@Api
public final class SocketSource implements Source {
    private static final String MARK_PREFIX = "spool:";

    /** The spool hears of a commit, and frees room, only when no plan is ahead. */
    private static final int MOST_PLANS_AHEAD = 4;

    /**
     * What a socket source holds at most.
     *
     * @param waitingBytes in the spool and not yet committed; beyond this, senders have to wait
     * @param keptBytes committed, and kept for a store that loses its last commits
     */
    public record Caps(int senders, long waitingBytes, long keptBytes) {
        public static final Caps USUAL = new Caps(256, 4L << 30, 1L << 30);
    }

    private final String origin;
    private final Reading reading;
    private final Gaps gaps;
    private final Spool spool;
    private final SpoolReader reader;
    private final String mark;
    private final Senders senders;
    private final SourceIdentity identity;
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();
    private boolean started;
    private long offset;
    private int plansAhead;

    /** How the lines arrive. The name in lower case is the key in a pipeline file. */
    public enum Transport {
        LISTEN,
        CONNECT,
        HTTP
    }

    /** The token and the limits are only for HTTP. */
    private SocketSource(
            InetSocketAddress address,
            Transport transport,
            String token,
            Path folder,
            Reading reading,
            Caps caps,
            HttpLimits limits) {
        this.origin = Senders.nameOf(address);
        this.reading = reading;
        this.gaps = new Gaps(reading.skipsGaps());
        Layout layout = reading.pipeline().headlessLayout();
        try {
            SpoolFolder held = new SpoolFolder(folder, warnings::add);
            try {
                mark = MARK_PREFIX + held.id();
                identity = new Identity(nameOf(address, transport), Optional.of(held.id()));
                held.recordWriter(identity.name());
                spool = new Spool(held, caps.waitingBytes(), caps.keptBytes(), transport == Transport.HTTP);
                reader = new SpoolReader(folder, origin, mark, reading.pipeline());
                Supplier<Receiver> receivers =
                        () -> new Receiver(spool, layout, reading.drains(), origin, warnings::add);
                senders = switch (transport) {
                    case LISTEN -> new Listener(address, caps.senders(), receivers);
                    case CONNECT -> new Connector(address, reading.drains(), receivers);
                    case HTTP ->
                        new HttpSenders(
                                address,
                                token,
                                new RequestSpooler(spool, limits.keys(), InstantSource.system()),
                                new BodyReader(spool, reading.pipeline(), limits.bufferedBytes()),
                                caps.senders(),
                                new BodyLimits(limits.bodyBytes(), limits.inflatedBytes(), limits.timeout()),
                                warnings::add);
                };
            } catch (IOException | RuntimeException e) {
                held.close();
                throw e;
            }
        } catch (IOException e) {
            throw new Refusal("cannot use the spool " + folder + ": " + e, e);
        }
    }

    /** Listens for senders. A drain ends when no sender is connected. */
    public static SocketSource listening(InetSocketAddress address, Path spool, Reading reading, Caps caps) {
        return new SocketSource(address, Transport.LISTEN, "", spool, reading, caps, HttpLimits.USUAL);
    }

    /** Connects to a sender. A drain ends when the sender has closed the connection. */
    public static SocketSource connecting(InetSocketAddress address, Path spool, Reading reading, Caps caps) {
        return new SocketSource(address, Transport.CONNECT, "", spool, reading, caps, HttpLimits.USUAL);
    }

    /**
     * Serves {@code POST /lines}. A drain ends when no sender is connected.
     *
     * @param token may be empty only for a loopback address
     */
    public static SocketSource serving(
            InetSocketAddress address, String token, Path spool, Reading reading, Caps caps, HttpLimits limits) {
        return new SocketSource(address, Transport.HTTP, token, spool, reading, caps, limits);
    }

    /** The identity that a source with this address and spool would have, found without opening either. */
    public static SourceIdentity identityOf(InetSocketAddress address, Transport transport, Path spool) {
        return new Identity(nameOf(address, transport), SpoolFolder.idIn(spool));
    }

    /** The name of the source that has last opened a spool, or empty text if the spool does not say. */
    public static String writerOf(Path spool) {
        return SpoolFolder.writerOf(spool);
    }

    /** Opens a spool for a recount. A run may hold it meanwhile, but not in this process. */
    public static Replay replay(InetSocketAddress address, Path spool, Pipeline pipeline) {
        return new SpoolReplay(readerOf(address, spool, pipeline));
    }

    /** Gives the lines that wait in a spool, if there is one. A run may hold it meanwhile, but not in this process. */
    public static Optional<Source> lookInto(InetSocketAddress address, Path spool, Pipeline pipeline) {
        return SpoolFolder.idIn(spool).map(id -> new SpoolBacklog(readerOf(address, spool, pipeline)));
    }

    private static SpoolReader readerOf(InetSocketAddress address, Path spool, Pipeline pipeline) {
        SpoolFolder.requireKnownFormat(spool);
        String mark = MARK_PREFIX + SpoolFolder.idIn(spool).orElse("");
        return new SpoolReader(spool, Senders.nameOf(address), mark, pipeline);
    }

    /** A socket source is identified by its spool, which holds the lines, so its address may change. */
    private record Identity(String name, Optional<String> spoolId) implements SourceIdentity {
        @Override
        public boolean continues(String storedName, Map<String, String> position) {
            return spoolId.filter(id -> position.containsKey(MARK_PREFIX + id)).isPresent();
        }
    }

    private static String nameOf(InetSocketAddress address, Transport transport) {
        return Case.fold(transport.name()) + " " + Senders.nameOf(address);
    }

    @Override
    public Optional<SourceIdentity> identity() {
        return Optional.of(identity);
    }

    @Override
    public boolean drains() {
        return reading.drains();
    }

    @Override
    public void resume(Map<String, String> position) {
        long stored = Long.parseLong(position.getOrDefault(mark, "0"));
        if (stored < spool.start()) {
            String gap = "the store lacks " + SafeText.number(spool.start() - stored)
                    + " bytes of lines that the spool no longer has";
            if (started || position.containsKey(mark)) {
                warnings.add(gaps.skip(gap));
            } else {
                warnings.add("the counts start at the oldest line that the spool of " + origin
                        + " still has; it had deleted " + SafeText.bytes(spool.start())
                        + " of earlier lines, which only a copy of the store can bring back");
            }
        }
        if (!started
                && !position.containsKey(mark)
                && position.keySet().stream().anyMatch(known -> known.startsWith(MARK_PREFIX))) {
            warnings.add("the spool of " + origin
                    + " is a new one, so any lines that waited in the earlier spool are not counted;"
                    + " to count them, run once with the earlier state folder");
        }
        offset = Math.max(stored, spool.start());
        committed();
        if (!started) {
            started = true;
            senders.start();
        }
    }

    @Override
    public Plan plan(Budget budget) {
        boolean nothingMoreComes = reading.drains() && senders.areGone();
        try {
            long end = spool.sync();
            List<Slice> slices = new ArrayList<>();
            long share =
                    requireNonNull(budget.sharesOf(Map.of(mark, end - offset)).get(mark));
            for (long left = Math.min(share, CarriedSlice.MOST_BATCH_BYTES);
                    left > 0 && spool.pastHole(offset) < end; ) {
                offset = spool.pastHole(offset);
                Slice slice = reader.slice(spool.segmentAt(offset), offset, Math.min(left, budget.sliceBytes()), end);
                slices.add(slice);
                offset += slice.bytes();
                left -= slice.bytes();
            }
            long backlog = end - spool.pastHole(offset);
            Map<String, String> marks = slices.isEmpty() ? Map.of() : Map.of(mark, String.valueOf(offset));
            return new Plan(
                    slices,
                    marks,
                    backlog,
                    nothingMoreComes && backlog == 0,
                    spool.trouble().or(senders::trouble),
                    new Sequences(Map.of(mark, mark), Map.of(mark, backlog)));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    @Override
    public Optional<Plan> planAhead(Budget budget) {
        return ++plansAhead <= MOST_PLANS_AHEAD ? Optional.of(plan(budget)) : Optional.empty();
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        offset = requireNonNull(offsets.get(mark));
        return Map.of(mark, String.valueOf(offset));
    }

    @Override
    public void committed() {
        plansAhead = 0;
        try {
            spool.committed(offset);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    @Override
    public List<SourceStatus> statuses(Plan last) {
        return List.of(new SourceStatus(
                "",
                last.backlogBytes(),
                last.trouble().orElse(""),
                senders.count().orElse(null)));
    }

    @Override
    public List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        taken.forEach(warnings::remove);
        return taken;
    }

    @Override
    public boolean takeSkippedGap() {
        return gaps.takeSkipped();
    }

    @Override
    public Map<Range, String> missing(List<Range> ranges) {
        return ranges.stream()
                .filter(range -> !range.mark().equals(mark)
                        || !spool.holds(Long.parseLong("0" + range.from()), Long.parseLong(range.to())))
                .collect(Collectors.toMap(
                        range -> range, range -> "the spool of " + origin + " no longer has them", (one, same) -> one));
    }

    @Override
    public Optional<String> originOf(Range range) {
        return Optional.of(origin).filter(unused -> range.mark().equals(mark));
    }

    @Override
    public Optional<Replay> replay() {
        return Optional.of(new SpoolReplay(reader));
    }

    @Override
    public void close() {
        spool.startClosing();
        try (spool) {
            senders.stop();
            if (spool.hasDroppedLines()) {
                reading.notices()
                        .tell("the last lines that were sent to " + origin
                                + " could not be written to the spool before the run ended, and are not counted");
            }
        } catch (IOException e) {
            throw unusable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Outage unusable(IOException cause) {
        return new Outage("cannot use the spool: " + cause.getMessage(), cause);
    }
}
