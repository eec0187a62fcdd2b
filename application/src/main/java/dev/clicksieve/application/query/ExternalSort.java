package dev.clicksieve.application.query;

import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Outage;
import io.vavr.control.Try;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Sorted runs in temporary files, and their merge. It lets a query order more keys than the heap holds. */
final class ExternalSort<T> implements AutoCloseable {
    /** About how many bytes of heap the items of one run should take. */
    static final long RUN_BYTES = 16L << 20;

    private static final int BUFFER_BYTES = 16 * 1024;

    interface Codec<T> {
        void write(T item, DataOutput out) throws IOException;

        T read(DataInput in) throws IOException;
    }

    private record Run(FileChannel file, int items) {}

    private record Next<T>(T item, Iterator<T> rest) {}

    private final Comparator<T> order;
    private final Codec<T> codec;
    private final List<Run> runs = new ArrayList<>();

    ExternalSort(Comparator<T> order, Codec<T> codec) {
        this.order = order;
        this.codec = codec;
    }

    /** A guess at the heap that an item with this text takes. */
    static long bytesOf(String text) {
        return 150L + 2L * text.length();
    }

    static void writeText(String text, DataOutput out) throws IOException {
        byte[] bytes = Values.of(text);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String readText(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return Values.text(bytes);
    }

    /** The file can be read by this user alone, and has no name once it is open. */
    void spill(Collection<T> items) {
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("clicksieve-sort", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            runs.add(new Run(file, items.size()));
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            for (T item : items.stream().sorted(order).toList()) {
                codec.write(item, out);
            }
            out.flush();
            file.position(0);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** All that was spilled and these last items, in order. Called once. */
    Iterator<T> merged(Collection<T> last) {
        PriorityQueue<Next<T>> fronts = new PriorityQueue<>(Comparator.comparing(Next::item, order));
        Stream.concat(
                        runs.stream().map(this::read),
                        Stream.of(last.stream().sorted(order).iterator()))
                .filter(Iterator::hasNext)
                .forEach(run -> fronts.add(new Next<>(run.next(), run)));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !fronts.isEmpty();
            }

            @Override
            public T next() {
                Next<T> first = fronts.remove();
                if (first.rest().hasNext()) {
                    fronts.add(new Next<>(first.rest().next(), first.rest()));
                }
                return first.item();
            }
        };
    }

    @Override
    public void close() {
        runs.forEach(run -> Try.run(run.file()::close));
    }

    private Iterator<T> read(Run run) {
        DataInputStream in =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(run.file()), BUFFER_BYTES));
        return io.vavr.collection.Iterator.fill(run.items(), () -> {
            try {
                return codec.read(in);
            } catch (IOException e) {
                throw failure(e);
            }
        });
    }

    private static Outage failure(IOException cause) {
        return new Outage(
                "cannot sort a large count in the temporary folder (java.io.tmpdir): " + cause.getMessage(), cause);
    }
}
