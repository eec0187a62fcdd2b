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
import dev.clicksieve.domain.text.SafeText;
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
import java.util.function.BooleanSupplier;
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
    private final BooleanSupplier hadRows;
    private final Broadcaster<H> broadcaster;
    private @Nullable Version delivered;
    private @Nullable CompletableFuture<Content> reading;
    private @Nullable RuntimeException failure;

    /** When the reading that is under way started, or when the last one ended. */
    private Instant since = Instant.MIN;

    private record Version(String digest, long size) {}

    private record Content(Version version, Reference content, List<String> warnings, List<String> sampleKeys) {}

    private ExternalLoader(
            String key,
            Origin.External origin,
            List<String> wanted,
            Function<AnswerFile, FileVersion> versionOf,
            BooleanSupplier hadRows,
            Broadcaster<H> broadcaster) {
        this.hadRows = hadRows;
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
                () -> false,
                broadcaster);
    }

    /** @param hadRows says whether the table had rows when the previous run last saw it */
    static <H> ExternalLoader<H> of(
            Table table,
            Origin.External origin,
            NeededColumns needed,
            BooleanSupplier hadRows,
            Broadcaster<H> broadcaster) {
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
                hadRows,
                broadcaster);
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        if (delivered == null) {
            Content first = read();
            if (isEmptyTable(first) && hadRows.getAsBoolean()) {
                throw hasLostItsRows();
            }
            since = now;
            return Optional.of(deliver(first, now));
        }
        if (reading == null && Duration.between(since, now).abs().compareTo(origin.refresh()) >= 0) {
            since = now;
            reading = CompletableFuture.supplyAsync(this::read, this::inBackground);
        } else if (reading != null && reading.isDone()) {
            Optional<Content> changed = takeReading(reading, delivered);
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
    private Optional<Content> takeReading(CompletableFuture<Content> done, Version inForce) {
        try {
            Content read = done.join();
            failure = isEmptyTable(read) && inForce.size > 0 ? hasLostItsRows() : null;
            return Optional.of(read).filter(unused -> failure == null && !read.version.digest.equals(inForce.digest));
        } catch (CompletionException e) {
            failure = new Outage(Failures.messageOf(Failures.causeToShow(e)));
            return Optional.empty();
        }
    }

    private boolean isEmptyTable(Content read) {
        boolean isList = wanted.isEmpty();
        return !isList && read.version.size == 0;
    }

    private Refusal hasLostItsRows() {
        return new Refusal(
                "the source of " + subject + " returned no rows, but it had rows before; give it at least one");
    }

    private Loaded<H> deliver(Content read, Instant now) {
        H handle = broadcaster.broadcast(read.content);
        delivered = read.version;
        return new Loaded<>(
                Map.of(key, handle), read.version.digest, read.version.size, now, read.warnings, read.sampleKeys);
    }

    private Content read() {
        List<String> warnings = new ArrayList<>();
        try (AnswerFile answer = new AnswerFile(
                "the answer for " + subject, ExternalReader.of(origin).read(origin, wanted))) {
            FileVersion version = versionOf.apply(answer);
            try (Stream<ReferenceFile.Entry> entries = version.entries()) {
                FileVersion.Content content =
                        version.build(entries.iterator(), broadcaster.containers(), warnings::add);
                if (content.size() == 0) {
                    warnings.add(
                            subject
                                    + " is empty, because its source returned no rows; if that is unexpected, check the query or key");
                }
                wanted.stream()
                        .skip(1)
                        .filter(column -> content.size() > 0 && !answer.hasValueIn(column))
                        .forEach(column -> warnings.add("no row of " + subject + " has a value for "
                                + SafeText.quoted(column) + "; if that is unexpected, check its spelling and case"));
                return new Content(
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
