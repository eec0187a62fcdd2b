package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The layout of an output folder, and the reading and writing of its small files. */
record OutputFolder(Volume volume, String path) implements Serializable {
    private static final int FORMAT = 2;
    private static final List<String> KINDS = List.of("clicks", "blocked", "rejected");
    private static final int DIGITS = 12;

    String staging() {
        return path + "/_staging";
    }

    String attempts(Output.Commit commit) {
        return staging() + "/" + commit.id();
    }

    String sealed(Output.Commit commit) {
        return attempts(commit) + ".sealed";
    }

    String manifests() {
        return path + "/_commits";
    }

    String manifest(long number) {
        return String.format(Locale.ROOT, "%s/%012d", manifests(), number);
    }

    /** Where a staged file, which is named {@code kind.part.attempt}, is published, below the folder. */
    static String publishedName(Output.Commit commit, String staged) {
        String[] kindAndPart = staged.split("\\.", 3);
        return String.format(
                Locale.ROOT, "%s/%012d-%04d.jsonl", kindAndPart[0], commit.number(), Integer.parseInt(kindAndPart[1]));
    }

    Access access() throws IOException {
        return Access.within(volume, path);
    }

    /** The paths of all published files by their commit's number, with each commit's manifest last. */
    NavigableMap<Long, List<String>> published() throws IOException {
        NavigableMap<Long, List<String>> published = new TreeMap<>();
        for (String folder : Stream.concat(KINDS.stream().map(kind -> path + "/" + kind), Stream.of(manifests()))
                .toList()) {
            for (Volume.Entry file : volume.list(folder)) {
                if (file.name().matches(folder.equals(manifests()) ? "\\d{12}" : "\\d{12}-\\d{4,}\\.jsonl")) {
                    published
                            .computeIfAbsent(
                                    Long.parseLong(file.name().substring(0, DIGITS)), unused -> new ArrayList<>())
                            .add(file.path());
                }
            }
        }
        return published;
    }

    Optional<Manifest> manifestOf(long number) throws IOException {
        return read(manifest(number)).map(text -> Json.read(text, Manifest.class));
    }

    /** Whether the folder is labelled with this history. Refuses a label of a later release. */
    boolean isOf(String history) throws IOException {
        Optional<String> current = read(label());
        String[] label = (current.isPresent() ? current : read(nextLabel()))
                .orElse("")
                .strip()
                .split(" ", 2);
        if (!label[0].isEmpty() && !List.of("1", String.valueOf(FORMAT)).contains(label[0])) {
            throw new Refusal(path + " has format " + SafeText.quoted(label[0]) + " and this Clicksieve writes format "
                    + FORMAT + "; use a newer release");
        }
        return label.length == 2 && label[1].equals(history);
    }

    /**
     * A folder of format 1 differs only in having no manifests. The new label is complete before the old one goes, so a
     * kill leaves one of them.
     */
    void labelWith(String history) throws IOException {
        String text = FORMAT + " " + history + "\n";
        if (!read(label()).equals(Optional.of(text))) {
            if (!read(nextLabel()).equals(Optional.of(text))) {
                write(nextLabel(), text);
            }
            volume.delete(label());
            volume.move(nextLabel(), label(), access());
        }
    }

    void write(String file, String text) throws IOException {
        try (OutputStream out = volume.create(file, access())) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private String label() {
        return path + "/_clicksieve";
    }

    private String nextLabel() {
        return label() + ".next";
    }

    private Optional<String> read(String file) throws IOException {
        if (volume.stat(file).isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = volume.open(file).stream(0)) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
        }
    }
}
