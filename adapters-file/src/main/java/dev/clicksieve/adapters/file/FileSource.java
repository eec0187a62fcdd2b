package dev.clicksieve.adapters.file;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Log files, followed as they grow and rotate, oldest first. */
final class FileSource implements Source {
    /** A guess at how much text a compressed byte stands for, only for telling the backlog. */
    private static final int INFLATION = 5;

    private final LogNames names;
    private final Reading reading;
    private Logs logs = new Logs();
    private Follower follower;
    private PackedReader packed;

    FileSource(LogNames names, Reading reading) {
        this.names = names;
        this.reading = reading;
        this.follower = new Follower(names, reading, logs);
        this.packed = new PackedReader(names, logs);
    }

    static Optional<Layout> firstLayout(LogNames names, Pipeline pipeline) {
        try {
            for (Volume.Entry file : names.list().stream()
                    .sorted(Comparator.comparing(Volume.Entry::path))
                    .toList()) {
                try (Content content = names.volume.read(file.path())) {
                    Optional<Opening> opening = Opening.of(content, names.shown(file.path()), pipeline, true);
                    if (opening.isPresent()) {
                        return opening.map(Opening::layout);
                    }
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new Refusal("cannot read " + names + ": " + Volume.causeOf(e), e);
        }
    }

    @Override
    public void resume(Map<String, String> position) {
        close();
        logs = new Logs(position, logs);
        follower = new Follower(names, reading, logs);
        packed = new PackedReader(names, logs);
    }

    @Override
    public Plan plan(Budget budget) {
        boolean sawAll;
        try {
            sawAll = follower.refresh(reading.drains() && logs.unread().isEmpty());
        } catch (IOException e) {
            String trouble = "cannot list " + names + ": " + Volume.causeOf(e);
            if (reading.drains()) {
                throw new Refusal(trouble, e);
            }
            return new Plan(List.of(), Map.of(), 0, false, Optional.of(trouble));
        }
        List<Slice> slices = new ArrayList<>();
        boolean isSteady = cut(budget, slices);
        List<Log> unread = logs.unread();
        Optional<String> trouble = follower.trouble()
                .or(() -> Optional.of("no file matches " + names).filter(unused -> !follower.matchesAny()));
        boolean isDrained = reading.drains() && sawAll && isSteady && unread.isEmpty();
        Map<String, String> marks = logs.takeChanges();
        if (isDrained && slices.isEmpty() && trouble.isPresent()) {
            throw new Refusal(trouble.get());
        }
        return new Plan(
                slices,
                marks,
                unread.stream().mapToLong(FileSource::backlogOf).sum(),
                isDrained && trouble.isEmpty(),
                trouble);
    }

    @Override
    public void close() {
        try {
            packed.close();
        } catch (IOException e) {
            throw new Outage("cannot close a file of " + names + ": " + Volume.causeOf(e), e);
        }
    }

    /** Returns false if a file changed under it. Later files then wait, to keep the order. */
    private boolean cut(Budget budget, List<Slice> slices) {
        PlainReader plain = new PlainReader(names, logs, reading.drains());
        long planned = 0;
        for (Log log : logs.unread()) {
            long left =
                    Math.min(budget.bytes(), log.isPacked() ? PackedReader.MOST_BATCH_BYTES : Long.MAX_VALUE) - planned;
            int before = slices.size();
            try {
                if (left > 0 && log.isPacked()) {
                    packed.cut(log, left, slices);
                } else if (left > 0) {
                    slices.addAll(plain.cut(log, left, budget.sliceBytes()));
                }
            } catch (Identifier.Rotating | NoSuchFileException e) {
                follower.scanSoon();
                return false;
            } catch (IOException e) {
                follower.cannotRead(requireNonNull(log.file), e);
                logs.change(log, () -> {
                    log.hasMore = false;
                    log.file = null;
                });
                close();
            }
            planned += slices.subList(before, slices.size()).stream()
                    .mapToLong(Slice::bytes)
                    .sum();
            if (log.hasMore) {
                break;
            }
        }
        return true;
    }

    private static long backlogOf(Log log) {
        long size = requireNonNull(log.file).size();
        return Math.max(1, (log.isPacked() ? size * INFLATION : size) - log.mark.offset());
    }
}
