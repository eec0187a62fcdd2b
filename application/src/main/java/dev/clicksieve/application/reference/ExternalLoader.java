package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.ExternalReader;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a list or table from another system again and again. Every reading but the first runs in a thread of its own, so no batch waits for one. */
final class ExternalLoader<H> implements ReferenceLoader<H> {
    /** A reading that takes longer than this, and longer than the pause between two, is reported. */
    private static final Duration SLOW = Duration.ofMinutes(1);

    private final String key;
    private final String subject;
    private final Origin.External origin;
    private final List<String> wanted;
    private final Function<AnswerFile, FileVersion> versionOf;
    private final Broadcaster<H> broadcaster;
    private @Nullable Version delivered;
    private @Nullable CompletableFuture<Read> reading;
    private @Nullable RuntimeException failure;

    /** When the reading that is under way started, or when the last one ended. */
    private Instant since = Instant.MIN;

    private record Version(String digest, long size) {}

    private record Read(Version version, Reference content, List<String> warnings, List<String> sampleKeys) {}

    private ExternalLoader(
            String key,
            Origin.External origin,
            List<String> wanted,
            Function<AnswerFile, FileVersion> versionOf,
            Broadcaster<H> broadcaster) {
        this.key = key;
        this.subject = key.replace(':', ' ');
        this.origin = origin;
        this.wanted = wanted;
        this.versionOf = versionOf;
        this.broadcaster = broadcaster;
    }

    static <H> ExternalLoader<H> of(Blacklist list, Origin.External origin, Broadcaster<H> broadcaster) {
        return new ExternalLoader<>(
                list.referenceKey(),
                origin,
                List.of(),
                answer -> new ListVersion(
                        list, answer, asFile(answer), answer.columns().get(0), answer.stamp()),
                broadcaster);
    }

    static <H> ExternalLoader<H> of(
            Table table, Origin.External origin, NeededColumns needed, Broadcaster<H> broadcaster) {
        return new ExternalLoader<>(
                table.referenceKey(),
                origin,
                Stream.concat(
                                Stream.of(table.key()),
                                needed.names().stream().filter(column -> !column.equalsIgnoreCase(table.key())))
                        .toList(),
                answer -> table.matchesAddresses()
                        ? new RangeTableVersion(table, needed, answer, asFile(answer), answer.stamp())
                        : new TableVersion(table.key(), needed, answer, asFile(answer), answer.stamp()),
                broadcaster);
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        if (delivered == null) {
            Read first = read();
            since = now;
            return Optional.of(deliver(first, now));
        }
        if (reading == null && Duration.between(since, now).abs().compareTo(origin.refresh()) >= 0) {
            since = now;
            reading = CompletableFuture.supplyAsync(this::read, this::inBackground);
        } else if (reading != null && reading.isDone()) {
            Optional<Read> changed = takeReading(reading, delivered);
            reading = null;
            since = now;
            if (changed.isPresent()) {
                return Optional.of(deliver(changed.get(), now));
            }
        } else if (reading != null
                && Duration.between(since, now).compareTo(Collections.max(List.of(SLOW, origin.refresh()))) > 0) {
            throw new Outage(
                    "the source of " + subject + " is taking more than " + Durations.format(SLOW) + " to answer");
        }
        if (failure != null) {
            throw failure;
        }
        return Optional.empty();
    }

    @Override
    public boolean keepsLastVersionAfter(RuntimeException cause) {
        return true;
    }

    /** Returns the version that has been read, if it is good and differs from the one in force. */
    private Optional<Read> takeReading(CompletableFuture<Read> done, Version inForce) {
        try {
            Read read = done.join();
            boolean hasLostItsRows = !wanted.isEmpty() && read.version.size == 0 && inForce.size > 0;
            failure = hasLostItsRows
                    ? new Refusal("the source of " + subject + " has given no row, but it had rows before")
                    : null;
            return Optional.of(read).filter(unused -> !hasLostItsRows && !read.version.digest.equals(inForce.digest));
        } catch (CompletionException e) {
            failure = new Outage(Failures.messageOf(Failures.causeToShow(e)));
            return Optional.empty();
        }
    }

    private Loaded<H> deliver(Read read, Instant now) {
        H handle = broadcaster.broadcast(read.content);
        delivered = read.version;
        return new Loaded<>(
                Map.of(key, handle), read.version.digest, read.version.size, now, read.warnings, read.sampleKeys);
    }

    private Read read() {
        List<String> warnings = new ArrayList<>();
        try (AnswerFile answer = new AnswerFile(
                "the answer for " + subject, () -> ExternalReader.of(origin).read(origin, wanted))) {
            FileVersion version = versionOf.apply(answer);
            try (Stream<ReferenceFile.Entry> entries = version.entries()) {
                FileVersion.Content content =
                        version.build(entries.iterator(), broadcaster.containers(), warnings::add);
                if (content.size() == 0) {
                    warnings.add(
                            subject
                                    + " is empty, because its source has answered with nothing; check its query or key if that is not meant");
                }
                return new Read(
                        new Version(answer.digest(), content.size()),
                        content.reference(),
                        warnings,
                        answer.firstKeys());
            }
        }
    }

    private void inBackground(Runnable work) {
        Thread thread = new Thread(work, "clicksieve-" + key);
        thread.setDaemon(true);
        thread.start();
    }

    private static Origin.File asFile(AnswerFile answer) {
        return new Origin.File(answer.toString(), "UTF-8", "");
    }
}
