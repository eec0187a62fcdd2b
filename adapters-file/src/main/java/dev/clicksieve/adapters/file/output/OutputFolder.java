package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.clicksieve.adapters.file.upgrade.EarlierOutput;
import dev.clicksieve.adapters.file.volume.Access;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The layout of an output folder, and the reading and writing of its small files. Each attempt at a commit has a folder in
 * {@code _pending/}, and counts once that folder has a manifest.
 */
record OutputFolder(Volume volume, String path, FileFormat format) implements Serializable {

    static final String CLICKS = "clicks";
    static final String BLOCKED = "blocked";
    static final String REJECTED = "rejected";
    static final List<String> KINDS = List.of(CLICKS, BLOCKED, REJECTED);

    /** The name of a commit's {@link Manifest} once the store has the commit. */
    static final String MANIFEST = "manifest";

    /** Its name until then. */
    private static final String SEALED = "sealed";

    private static final String VERSION = "3";
    private static final int DIGITS = 12;

    String staging() {
        return path + "/_staging";
    }

    String sealed(Output.Commit commit) {
        return pending(commit.number(), commit.id()) + "/" + SEALED;
    }

    String pending() {
        return path + "/_pending";
    }

    String pending(long number, String id) {
        return pending() + "/" + digits(number) + "-" + id;
    }

    String rolling() {
        return path + "/_rolling";
    }

    String manifests() {
        return path + "/_commits";
    }

    String manifest(long first) {
        return manifests() + "/" + digits(first);
    }

    /** A roll's files are numbered from 0, and their names sort in that order. */
    String published(String kind, long first, int number) {
        String suffix = number == 0 ? "" : String.format(Locale.ROOT, "_%04d", number);
        return path + "/" + kind + "/" + digits(first) + suffix + "." + format.extension;
    }

    /** The manifest goes first, so that a kill cannot leave a part of the commit in force. */
    void discard(String commit) throws IOException {
        volume.delete(commit + "/" + MANIFEST);
        volume.delete(commit);
    }

    /**
     * Moves a file to a new name, unless that has been done. It never deletes a copy that has arrived, because a run that has
     * been taken over may be taking the same step.
     */
    void moveOnce(String from, String to) throws IOException {
        Optional<Long> size = volume.stat(from).map(Volume.Entry::size);
        Optional<Long> arrived = volume.stat(to).map(Volume.Entry::size);
        if (size.isPresent() && arrived.isEmpty()) {
            volume.move(from, to, access());
        } else if (size.isPresent() && arrived.equals(size)) {
            volume.delete(from);
        } else if (size.isPresent()) {
            volume.replace(from, to, access());
        }
    }

    /** No reader takes a mix of formats. */
    Refusal refusalOfAnotherFormat() {
        return new Refusal(path + " holds output in another format than " + Case.fold(format.name())
                + "; run once more in the earlier format and stop, which publishes all its lines,"
                + " and then name another folder");
    }

    Access access() throws IOException {
        return Access.within(volume, path);
    }

    /** The paths of all published files, by the number of their first commit. */
    NavigableMap<Long, List<String>> published() throws IOException {
        return byNumber(
                KINDS.stream().map(kind -> path + "/" + kind).toList(),
                EarlierOutput.NAME_SUFFIX + "(_\\d{4,})?\\.(jsonl|parquet)");
    }

    /** The first commit's number of each roll that has a manifest. */
    NavigableSet<Long> rolls() throws IOException {
        return byNumber(List.of(manifests()), "").navigableKeySet();
    }

    /** The folders of the commits that wait to be rolled, in order. */
    List<String> pendingCommits() throws IOException {
        return pendingFolders(true);
    }

    /** The folders of the attempts that the store has not taken, or not yet. */
    List<String> attempts() throws IOException {
        return pendingFolders(false);
    }

    private List<String> pendingFolders(boolean withManifest) throws IOException {
        List<String> folders = new ArrayList<>();
        for (String found : Iterables.concat(byNumber(List.of(pending()), "-.*").values())) {
            if (volume.stat(found + "/" + MANIFEST).isPresent() == withManifest) {
                folders.add(found);
            }
        }
        return folders;
    }

    static long numberOf(String path) {
        return Long.parseLong(Volume.nameOf(path).substring(0, DIGITS));
    }

    <T> T read(String file, Class<T> type) throws IOException {
        return Json.read(read(file).orElseThrow(() -> new NoSuchFileException(file)), type);
    }

    private NavigableMap<Long, List<String>> byNumber(List<String> folders, String ending) throws IOException {
        NavigableMap<Long, List<String>> found = new TreeMap<>();
        Pattern name = Pattern.compile("\\d{12}" + ending);
        for (String folder : folders) {
            volume.list(folder).stream()
                    .filter(file -> name.matcher(file.name()).matches())
                    .forEach(file -> found.computeIfAbsent(numberOf(file.path()), unused -> new ArrayList<>())
                            .add(file.path()));
        }
        return found;
    }

    private static String digits(long number) {
        return String.format(Locale.ROOT, "%012d", number);
    }

    /** Whether the folder is labelled with this history. Refuses a label of a later release. */
    boolean isOf(String history) throws IOException {
        Optional<String> current = read(label());
        String text = current.isPresent() ? current.get() : read(nextLabel()).orElse("");
        String[] label = text.strip().split(" ", 2);
        if (!List.of("", VERSION).contains(label[0]) && !EarlierOutput.FORMATS.contains(label[0])) {
            throw new Refusal(path + " has format " + SafeText.quoted(label[0]) + " and this Clicksieve writes format "
                    + VERSION + "; use a newer release");
        }
        return label.length == 2 && label[1].equals(history);
    }

    /** The next label is complete before the present one goes, so a kill leaves one of them. */
    void labelWith(String history) throws IOException {
        String text = VERSION + " " + history + "\n";
        if (!read(label()).equals(Optional.of(text))) {
            if (!read(nextLabel()).equals(Optional.of(text))) {
                write(nextLabel(), text);
            }
            volume.replace(nextLabel(), label(), access());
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

    Optional<String> read(String file) throws IOException {
        if (volume.stat(file).isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = volume.open(file).stream()) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
        }
    }
}
