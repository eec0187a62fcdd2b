package dev.clicksieve.adapters.file.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.adapters.file.volume.Access;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.text.Json;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What an output folder may hold from earlier formats. Their published files stay as they are. Format 1 has a file for each
 * part of each commit, and no manifests. Format 2 renames whole folders, and stages Parquet as text.
 */
public record EarlierOutput(Volume volume, String folder) {
    /** The formats in such a folder's label. */
    public static final Set<String> FORMATS = Set.of("1", "2");

    /** How a message names the commits of format 1, which have no record of their marks. */
    public static final String NAME = "output of format 1";

    /** A pattern of what may stand between a published file's number and its extension. */
    public static final String NAME_SUFFIX = "(-\\d{4,})?";

    private static final List<String> KINDS = List.of("clicks", "blocked", "rejected");
    private static final String MANIFEST = "/manifest";
    private static final String CONVERTED = ".converted";

    /** @param rewritten whether it takes the place of an earlier version, from which lines have been withdrawn */
    record Roll(long first, boolean rewritten, List<Commit> commits) {}

    record Commit(long number, String id, String format, List<File> files) {}

    record File(String name, List<Object> stretches) {}

    /** Whether a run was killed between this commit and its publishing. */
    public boolean hasSealed(Output.Commit commit) throws IOException {
        return volume.stat(sealed(commit)).isPresent();
    }

    /** Finishes what such a run has left half done. Each step can be repeated. */
    public void upgrade(Output.Commit last, StagedLine.Writer parquet) throws IOException {
        publishSealed(last);
        for (Volume.Entry decided : volume.list(folder + "/_rolling")) {
            if (decided.isFolder()) {
                finishRoll(decided);
                volume.delete(decided.path());
            }
        }
        for (Volume.Entry pending : volume.list(folder + "/_pending")) {
            if (exists(pending.path() + MANIFEST)) {
                convert(pending.path(), parquet);
            }
        }
    }

    private String sealed(Output.Commit commit) {
        return folder + "/_staging/" + commit.id() + ".sealed";
    }

    private String pending(long number, String id) {
        return String.format(Locale.ROOT, "%s/_pending/%012d-%s", folder, number, id);
    }

    /** The files are named {@code kind.part.attempt}. */
    private void publishSealed(Output.Commit last) throws IOException {
        String pending = pending(last.number(), last.id());
        boolean hasManifest = exists(sealed(last) + MANIFEST) || exists(pending + MANIFEST);
        for (Volume.Entry file : volume.list(sealed(last))) {
            String[] kindAndPart = file.name().split("\\.", 3);
            put(
                    file.path(),
                    hasManifest
                            ? pending + "/" + file.name()
                            : String.format(
                                    Locale.ROOT,
                                    "%s/%s/%012d-%04d.jsonl",
                                    folder,
                                    kindAndPart[0],
                                    last.number(),
                                    Integer.parseInt(kindAndPart[1])));
        }
    }

    /** A rename that stopped half way has left some of the roll's files in its draft. */
    private void finishRoll(Volume.Entry decided) throws IOException {
        if (!exists(decided.path() + MANIFEST)) {
            return;
        }
        Roll roll = read(decided.path() + MANIFEST, Roll.class);
        for (String kind : KINDS) {
            for (String place : List.of(folder + "/_staging/" + decided.name(), decided.path())) {
                if (exists(place + "/" + kind)) {
                    put(place + "/" + kind, published(roll, kind, roll.commits.get(0).format));
                }
            }
        }
        if (roll.rewritten) {
            deleteEmptied(roll);
        } else if (!dropPending(roll)) {
            return;
        }
        String manifest = String.format(Locale.ROOT, "%s/_commits/%012d", folder, roll.first);
        if (roll.commits.isEmpty()) {
            volume.delete(manifest);
        } else {
            put(decided.path() + MANIFEST, manifest);
        }
    }

    private void deleteEmptied(Roll roll) throws IOException {
        for (String kind : KINDS) {
            if (!hasLines(roll, kind)) {
                volume.delete(published(roll, kind, "JSON"));
                volume.delete(published(roll, kind, "PARQUET"));
            }
        }
    }

    /** Returns false if the roll lacks a file while all its commits are still pending, so that they are rolled anew. */
    private boolean dropPending(Roll roll) throws IOException {
        Commit first = roll.commits.get(0);
        for (String kind : KINDS) {
            if (hasLines(roll, kind)
                    && !exists(published(roll, kind, first.format))
                    && exists(pending(first.number, first.id) + MANIFEST)) {
                return false;
            }
        }
        for (Commit commit : roll.commits) {
            volume.delete(pending(commit.number, commit.id) + MANIFEST);
        }
        return true;
    }

    private void convert(String pending, StagedLine.Writer parquet) throws IOException {
        Commit commit = read(pending + MANIFEST, Commit.class);
        for (File file : commit.format.equals("PARQUET") ? commit.files : List.<File>of()) {
            String path = pending + "/" + file.name;
            if (exists(path) && !isParquet(path)) {
                String kind = file.name.split("\\.", 2)[0];
                try (BufferedReader lines =
                                new BufferedReader(new InputStreamReader(volume.open(path).stream(), UTF_8));
                        OutputStream out = new BufferedOutputStream(volume.create(path + CONVERTED, access()))) {
                    parquet.write(
                            kind,
                            lines.lines().map(line -> StagedLine.of(kind, line)).iterator(),
                            out);
                }
            }
            if (exists(path + CONVERTED)) {
                put(path + CONVERTED, path);
            }
        }
    }

    private boolean isParquet(String path) throws IOException {
        try (Content file = volume.open(path)) {
            return new String(file.read(0, 4), UTF_8).equals("PAR1");
        }
    }

    private static boolean hasLines(Roll roll, String kind) {
        return roll.commits.stream()
                .flatMap(commit -> commit.files.stream())
                .anyMatch(file -> file.name.equals(kind) && !file.stretches.isEmpty());
    }

    private String published(Roll roll, String kind, String format) {
        return String.format(
                Locale.ROOT, "%s/%s/%012d.%s", folder, kind, roll.first, format.equals("JSON") ? "jsonl" : "parquet");
    }

    private <T> T read(String path, Class<T> type) throws IOException {
        try (InputStream in = volume.open(path).stream()) {
            return Json.read(new String(in.readAllBytes(), UTF_8), type);
        }
    }

    private boolean exists(String path) throws IOException {
        return volume.stat(path).isPresent();
    }

    private void put(String from, String to) throws IOException {
        volume.replace(from, to, access());
        volume.sync(Volume.parentOf(to));
    }

    private Access access() throws IOException {
        return Access.within(volume, folder);
    }
}
