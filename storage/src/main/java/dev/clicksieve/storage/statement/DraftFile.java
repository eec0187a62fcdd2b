package dev.clicksieve.storage.statement;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.disk.NamelessFile;
import io.vavr.CheckedFunction0;
import io.vavr.control.Try;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The pieces of a statement that is being put together, in a temporary file. */
final class DraftFile implements AutoCloseable {
    private static final int PIECE_CHARACTERS = 256 * 1024;

    private final FileChannel file = onDisk(() -> NamelessFile.openIn(NamelessFile.usualFolder(), "clicksieve-close"));
    private final List<Long> offsets = new ArrayList<>(List.of(0L));
    private final List<Section> sections = new ArrayList<>();

    /** Writes one section, and returns how many lines it has. */
    long add(long window, int corrects, String stamp, Iterator<Line> lines) {
        int first = pieces();
        long written = 0;
        StringBuilder text = new StringBuilder();
        for (; lines.hasNext(); written++) {
            lines.next().writeTo(text);
            if (text.length() >= PIECE_CHARACTERS || !lines.hasNext()) {
                append(text.toString());
                text.setLength(0);
            }
        }
        sections.add(new Section(window, corrects, stamp, first, pieces()));
        return written;
    }

    /** Writes the list of the sections, and returns how many pieces there are. */
    int finish() {
        append(Json.write(sections));
        return pieces();
    }

    byte[] piece(int number) {
        long start = offsets.get(number);
        return onDisk(() ->
                Channels.newInputStream(file.position(start)).readNBytes((int) (offsets.get(number + 1) - start)));
    }

    @Override
    public void close() {
        Try.run(file::close);
    }

    private int pieces() {
        return offsets.size() - 1;
    }

    private void append(String text) {
        offsets.add(onDisk(() -> {
            Channels.newOutputStream(file).write(Pieces.pack(text));
            return file.position();
        }));
    }

    private static <T> T onDisk(CheckedFunction0<T> step) {
        return Try.of(step)
                .getOrElseThrow(cause -> new Outage(
                        "cannot put a statement together in the temporary folder (java.io.tmpdir): "
                                + cause.getMessage(),
                        cause));
    }
}
