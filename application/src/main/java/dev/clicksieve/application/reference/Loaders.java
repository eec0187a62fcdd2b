package dev.clicksieve.application.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Stamp;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.ReferenceLoader.Loaded;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Chooses how one list or table is followed, by its origin.
 *
 * @param key the reference key of the list or table
 * @param searches whether values are searched for in place of loading the whole
 * @param hadEntries says whether the last good version had entries; it is asked only when a new one is empty
 */
public record Loaders<H>(
        Job job,
        StoredReferences stored,
        Broadcaster<H> broadcaster,
        String key,
        boolean searches,
        BooleanSupplier hadEntries) {
    public Followed<H> follow() {
        for (Blacklist list : job.pipeline().blacklists()) {
            if (list.referenceKey().equals(key)) {
                return follow(list);
            }
        }
        return follow(job.pipeline().tables().stream()
                .filter(table -> table.referenceKey().equals(key))
                .findFirst()
                .orElseThrow());
    }

    private Followed<H> follow(Blacklist list) {
        if (list.origin() instanceof Origin.File origin) {
            return ofFile(list, origin, "");
        } else if (list.origin() instanceof Origin.Column column) {
            return ofFile(list, column.file(), column.name());
        } else if (list.origin() instanceof Origin.External origin) {
            return ofExternal(origin, List.of(), () -> false, copy -> versionIn(copy, list, true));
        } else if (list.origin() instanceof Origin.Values values) {
            return fixed(() -> loaded(list, values.entries()));
        } else if (list.origin() instanceof Origin.Given given) {
            return fixed(() -> loaded(given.reference()));
        } else if (searches) {
            return fixed(() -> loaded(new ListSearch(
                    list, (time, each) -> stored.forEachEntry(list, time, entry -> each.accept(entry.value())))));
        }
        ReferenceLoader<H> loader = stored.loaderOf(list, broadcaster, hadEntries);
        return new Followed<>(key, Followed.STORE, loader, copy -> loaded(stored.matcherIn(copy, list)));
    }

    private Followed<H> follow(Table table) {
        NeededColumns needed = NeededColumns.of(job.pipeline(), table);
        Function<Copy, FileVersion> ofCopy = copy -> versionIn(copy, copy.origin(), copy.stamp(), table, needed);
        if (table.origin() instanceof Origin.File origin) {
            ReferenceFile file = job.files().at(origin.location());
            Function<Stamp, FileVersion> versionOf = stamp -> versionIn(file, origin, stamp, table, needed);
            return followed(
                    digestOf(origin.location()),
                    new FileLoader<>(file, job.clock(), versionOf, this::loadUnlessEmptied),
                    ofCopy);
        } else if (table.origin() instanceof Origin.External origin) {
            List<String> wanted = new ArrayList<>(List.of(table.key()));
            needed.names().stream()
                    .filter(column -> !column.equalsIgnoreCase(table.key()))
                    .forEach(wanted::add);
            return ofExternal(origin, List.copyOf(wanted), hadEntries, ofCopy);
        } else if (table.origin() instanceof Origin.Given given) {
            needed.requireAmong(Table.columnsOf(given.reference()), table);
            return fixed(() -> loaded(given.reference()));
        }
        return followed(Followed.STORE, stored.loaderOf(table, broadcaster), ofCopy);
    }

    private Followed<H> ofFile(Blacklist list, Origin.File origin, String column) {
        ReferenceFile file = job.files().at(origin.location());
        Function<Stamp, FileVersion> versionOf = stamp -> new ListVersion(list, file, origin, column, stamp);
        FileLoader<H> loader = new FileLoader<>(file, job.clock(), versionOf, this::loadUnlessEmptied);
        return followed(digestOf(origin.location(), column), loader, copy -> versionIn(copy, list, !column.isEmpty()));
    }

    private Followed<H> ofExternal(
            Origin.External origin,
            List<String> wanted,
            BooleanSupplier mustHaveRows,
            Function<Copy, FileVersion> ofCopy) {
        ExternalLoader.Subject subject = new ExternalLoader.Subject(key, origin, wanted, ofCopy);
        String digest = origin instanceof Origin.Sql sql
                ? digestOf(Origin.withoutSecrets(sql.url()), sql.query())
                : digestOf(Origin.withoutSecrets(((Origin.Redis) origin).address()), ((Origin.Redis) origin).key());
        return followed(digest, new ExternalLoader<>(job, subject, mustHaveRows, broadcaster), ofCopy);
    }

    private Followed<H> followed(String origin, ReferenceLoader<H> loader, Function<Copy, FileVersion> ofCopy) {
        return new Followed<>(key, origin, loader, ofCopy.andThen(this::load));
    }

    /** Follows content that never changes. */
    private Followed<H> fixed(Supplier<Loaded<H>> only) {
        AtomicBoolean isDelivered = new AtomicBoolean();
        ReferenceLoader<H> once = now -> isDelivered.getAndSet(true) ? Optional.empty() : Optional.of(only.get());
        return new Followed<>(key, "", once, copy -> only.get());
    }

    /** Content whose size and version are not known. */
    private Loaded<H> loaded(Reference content) {
        return new Loaded<>(
                Map.of(key, broadcaster.broadcast(content)),
                "",
                0,
                job.clock().instant(),
                List.of(),
                List.of(),
                Optional.empty());
    }

    private Loaded<H> loaded(Blacklist list, List<String> entries) {
        H handle = broadcaster.broadcast(
                list.matcherOf(entries, broadcaster.containers().newSet()));
        String version = entries.isEmpty() ? "" : HexFormat.of().toHexDigits(entries.hashCode());
        List<String> doubts = entries.stream()
                .flatMap(entry -> list.doubtAbout(entry).stream())
                .limit(1)
                .map(doubt -> "list " + list.name() + ": " + doubt)
                .toList();
        List<String> samples = entries.stream().limit(Evidence.SAMPLES).toList();
        return new Loaded<>(
                Map.of(key, handle), version, entries.size(), job.clock().instant(), doubts, samples, Optional.empty());
    }

    private Loaded<H> loadUnlessEmptied(FileVersion version) {
        try {
            version.requireNotEmpty();
        } catch (Refusal isEmpty) {
            if (hadEntries.getAsBoolean()) {
                throw isEmpty;
            }
        }
        return searches ? loaded(version.searching()) : load(version);
    }

    private Loaded<H> load(FileVersion version) {
        // Reading the entries afterwards fails if the file has changed meanwhile.
        String digest = version.file.digest();
        List<String> warnings = new ArrayList<>();
        Broadcaster.Distributed<H> kept = broadcaster.load(version, warnings::add);
        Instant changed = version.stamp().modified();
        return new Loaded<>(
                Map.of(key, kept.handle()),
                digest,
                kept.size(),
                changed,
                warnings,
                version.sampleKeys(),
                kept.rowsInForce());
    }

    /** @param hasValues is false for the lines of a list file, which may be comments or hold several entries */
    private static FileVersion versionIn(Copy copy, Blacklist list, boolean hasValues) {
        return new ListVersion(
                list, copy, copy.origin(), hasValues ? copy.columns().get(0) : "", copy.stamp());
    }

    private FileVersion versionIn(
            ReferenceFile file, Origin.File origin, Stamp stamp, Table table, NeededColumns needed) {
        return table.isMaxMindDatabase()
                ? new MaxMindVersion(needed.names(), file, stamp)
                : TableVersion.of(table, job.pipeline().zone(), needed, file, origin, stamp);
    }

    /** A query may hold a secret, so an origin is known only by a digest. */
    private static String digestOf(String... parts) {
        return UUID.nameUUIDFromBytes(Json.write(List.of(parts)).getBytes(UTF_8))
                .toString();
    }
}
