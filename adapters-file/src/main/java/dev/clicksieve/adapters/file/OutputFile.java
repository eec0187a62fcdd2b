package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/**
 * One file of a commit's output.
 *
 * @param name as it is staged, or below the output folder once it is published
 * @param stretches where its lines came from, in order
 */
record OutputFile(String name, List<Stretch> stretches) {
    /** Consecutive bytes of the file whose lines have one origin. */
    record Stretch(String origin, long bytes) {}

    /** The files that some receipts name. A receipt is a JSON array of files. */
    static List<OutputFile> in(List<String> receipts) {
        return receipts.stream()
                .flatMap(receipt -> Json.readList(receipt, OutputFile.class).stream())
                .toList();
    }

    void add(String origin, long bytes) {
        int last = stretches.size() - 1;
        if (last >= 0 && stretches.get(last).origin().equals(origin)) {
            stretches.set(last, new Stretch(origin, stretches.get(last).bytes() + bytes));
        } else {
            stretches.add(new Stretch(origin, bytes));
        }
    }

    /**
     * Rewrites the published file without the lines of some origins. The new version is complete before the old one
     * goes, and a file whose size shows that it was rewritten already is left alone, so this can be repeated after a
     * kill.
     */
    void withdraw(Set<String> origins, OutputFolder folder) throws IOException {
        Volume volume = folder.volume();
        String path = folder.path() + "/" + name;
        String next = folder.manifests() + "/" + name.replace('/', '.');
        long size = stretches.stream().mapToLong(Stretch::bytes).sum();
        if (stretches.stream().anyMatch(stretch -> origins.contains(stretch.origin()))
                && volume.stat(path).filter(file -> file.size() == size).isPresent()) {
            try (InputStream in = volume.open(path).stream(0);
                    OutputStream out = volume.create(next, folder.access())) {
                for (Stretch stretch : stretches) {
                    copy(
                            in,
                            stretch.bytes(),
                            origins.contains(stretch.origin()) ? OutputStream.nullOutputStream() : out);
                }
            }
            volume.delete(path);
        }
        if (volume.stat(next).isPresent()) {
            volume.move(next, path, folder.access());
        }
    }

    private static void copy(InputStream in, long bytes, OutputStream out) throws IOException {
        for (long left = bytes; left > 0; left -= 1 << 20) {
            out.write(in.readNBytes((int) Math.min(left, 1 << 20)));
        }
    }
}
