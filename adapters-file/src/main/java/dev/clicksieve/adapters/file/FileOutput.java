package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.text.Shown;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * A folder of JSON lines: {@code clicks/}, {@code blocked/} and {@code rejected/}. Tasks write below {@code _staging/},
 * and the driver renames whole files into place once their commit is in the store.
 */
record FileOutput(Volume volume, String folder) implements Output {
    static final List<String> KINDS = List.of("clicks", "blocked", "rejected");

    private static final int FORMAT = 1;
    private static final String NAME = "\\d{12}-\\d{4,}\\.jsonl";

    private interface Step {
        void run() throws IOException;
    }

    @Override
    public Stage stage(Commit commit, int part) {
        return new FileStage(volume, attempts(commit), part);
    }

    @Override
    public void seal(Commit commit, List<String> receipts) {
        attempt(() -> {
            List<String> files = receipts.stream().flatMap(String::lines).toList();
            for (String file : files) {
                if (volume.stat(attempts(commit) + "/" + file).isEmpty()) {
                    throw new UncheckedIOException(new IOException("the driver cannot see what an executor wrote to "
                            + folder + "; on a cluster, all machines must share it"));
                }
                volume.move(attempts(commit) + "/" + file, sealed(commit) + "/" + file);
            }
            if (!files.isEmpty()) {
                volume.sync(sealed(commit));
                volume.sync(staging());
            }
        });
    }

    @Override
    public void publish(Commit commit) {
        attempt(() -> {
            Set<String> filled = new HashSet<>();
            for (Volume.Entry file : volume.list(sealed(commit))) {
                String[] kindAndPart = file.name().split("\\.", 3);
                String target = folder + "/" + kindAndPart[0];
                volume.move(
                        file.path(),
                        String.format(
                                Locale.ROOT,
                                "%s/%012d-%04d.jsonl",
                                target,
                                commit.number(),
                                Integer.parseInt(kindAndPart[1])));
                filled.add(target);
            }
            for (String target : filled) {
                volume.sync(target);
            }
            volume.delete(sealed(commit));
            volume.delete(attempts(commit));
        });
    }

    @Override
    public void recover(Commit last, BooleanSupplier stillLast) {
        attempt(() -> {
            List<Volume.Entry> published = new ArrayList<>();
            for (String kind : KINDS) {
                volume.list(folder + "/" + kind).stream()
                        .filter(file -> file.name().matches(NAME))
                        .forEach(published::add);
            }
            claim(last, published.isEmpty());
            publish(last);
            List<Volume.Entry> doomed = new ArrayList<>(volume.list(staging()));
            published.stream()
                    .filter(file -> Long.parseLong(file.name().substring(0, 12)) > last.number())
                    .forEach(doomed::add);
            if (!stillLast.getAsBoolean()) {
                throw new Outage("the store moved on while " + folder + " was being put in order");
            }
            for (Volume.Entry entry : doomed) {
                volume.delete(entry.path());
            }
        });
    }

    /** One folder holds one history, or a reader would see lines twice. */
    private void claim(Commit last, boolean isEmpty) throws IOException {
        String label = folder + "/_clicksieve";
        String mine = FORMAT + " " + last.history() + "\n";
        String found = "";
        if (volume.stat(label).isPresent()) {
            try (Content content = volume.open(label)) {
                found = new String(content.read(0, 100), UTF_8);
            }
        }
        if (!found.isEmpty() && !found.startsWith(FORMAT + " ")) {
            throw new Refusal(folder + " has format " + Shown.quoted(found.split(" ", 2)[0])
                    + " and this Clicksieve writes format " + FORMAT);
        } else if (!found.equals(mine) && !isEmpty) {
            throw new Refusal(
                    folder
                            + " holds the output of another pipeline, or of this one before a reset; move it away, or name another folder");
        } else if (!found.equals(mine)) {
            try (OutputStream out = volume.create(label)) {
                out.write(mine.getBytes(UTF_8));
            }
        }
    }

    private String staging() {
        return folder + "/_staging";
    }

    private String attempts(Commit commit) {
        return staging() + "/" + commit.id();
    }

    private String sealed(Commit commit) {
        return attempts(commit) + ".sealed";
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (AccessDeniedException | NotDirectoryException | FileAlreadyExistsException e) {
            throw new Refusal("cannot write to " + folder + ": it is not a folder that we may write to", e);
        } catch (IOException e) {
            throw new Outage("cannot write to " + folder + ": " + Volume.causeOf(e), e);
        }
    }
}
