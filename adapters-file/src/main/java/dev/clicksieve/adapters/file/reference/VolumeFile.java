package dev.clicksieve.adapters.file.reference;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.clicksieve.adapters.file.volume.LocalVolume;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.reference.Origin;
import io.vavr.control.Try;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A list or table file on a {@link Volume}. */
public record VolumeFile(Volume volume, String path, String name) implements ReferenceFile {
    /** Unicode reserves these for internal use, so they serve as a separator and a quote that no line has. */
    private static final char NO_SEPARATOR = '\uFDD0';

    private static final char NO_QUOTE = '\uFDD1';

    private static final int DIGEST_DIGITS = 12;

    /** The decoder puts this non-character in place of bytes that are not in the encoding. */
    private static final String UNDECODABLE = "\uFFFF";

    @Override
    public Stamp stamp() {
        try {
            Volume.Entry file = volume.stat(path).orElseThrow(() -> new NoSuchFileException(path));
            if (file.isFolder()) {
                throw new IOException("it is a folder");
            }
            // A copy that keeps the size and the modification time shows only in the inode's change time.
            boolean hasInodes = volume instanceof LocalVolume
                    && FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
            String identity = hasInodes
                    ? Files.readAttributes(Path.of(path), "unix:ino,ctime").toString()
                    : "";
            return new Stamp(identity, file.modifiedAt(), file.size());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The beginning of what {@code sha256sum} prints. */
    @Override
    public String digest() {
        try (InputStream in = volume.open(path).stream()) {
            HashingInputStream hashing = new HashingInputStream(Hashing.sha256(), in);
            hashing.transferTo(OutputStream.nullOutputStream());
            return hashing.hash().toString().substring(0, DIGEST_DIGITS);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public boolean isBeingWritten() {
        return Try.of(() -> volume.stat(path))
                .getOrElse(Optional.empty())
                .filter(file -> volume.writers().of(file) == Volume.Writer.SOME)
                .isPresent();
    }

    @Override
    public Stream<Entry> lines(String encoding) {
        var wholeLines = CsvReader.builder().fieldSeparator(NO_SEPARATOR).quoteCharacter(NO_QUOTE);
        return records(encoding, 0, wholeLines).map(line -> {
            String text = line.getField(0);
            return new Entry(
                    text.substring(text.startsWith("\uFEFF") ? 1 : 0), List.of(), line.getStartingLineNumber());
        });
    }

    @Override
    public TableFile table(Origin.File origin, String keyColumn, Set<String> neededColumns) {
        return CsvTableFile.of(this, origin, keyColumn, neededColumns);
    }

    @Override
    public Database maxMindDatabase(List<String> columns) {
        try (InputStream in = volume.read(path).stream()) {
            return MaxMindRows.of(name, in, columns);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Reads CSV records of any width, after skipping some lines. */
    Stream<CsvRecord> records(String encoding, int skippedLines, CsvReader.CsvReaderBuilder dialect) {
        CsvReader<CsvRecord> reader = dialect.skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(LineSink.MAX_LINE_BYTES + 2)
                .ofCsvRecord(open(encoding));
        reader.skipLines(skippedLines);
        Iterator<CsvRecord> records = reader.iterator();
        return Stream.generate(() -> next(records, encoding))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .onClose(() -> Try.run(reader::close));
    }

    Refusal errorAt(long line, String cause) {
        return new Refusal(name + ":" + line + ": " + cause);
    }

    @Override
    public String toString() {
        return name;
    }

    private Reader open(String encoding) {
        try {
            return new InputStreamReader(
                    volume.read(path).stream(),
                    Charset.forName(encoding)
                            .newDecoder()
                            .onMalformedInput(CodingErrorAction.REPLACE)
                            .onUnmappableCharacter(CodingErrorAction.REPLACE)
                            .replaceWith(UNDECODABLE));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private Optional<CsvRecord> next(Iterator<CsvRecord> records, String encoding) {
        try {
            Optional<CsvRecord> next = records.hasNext() ? Optional.of(records.next()) : Optional.empty();
            if (next.isPresent() && String.join("", next.get().getFields()).contains(UNDECODABLE)) {
                throw errorAt(
                        next.get().getStartingLineNumber(),
                        "the line is not " + encoding + "; set the file's encoding");
            }
            return next;
        } catch (UncheckedIOException e) {
            throw unreadable(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            // The library's message names the cause and the line.
            throw new Refusal(name + ": " + e.getMessage(), e);
        }
    }

    private Refusal unreadable(IOException cause) {
        return new Refusal("cannot read " + name + ": " + Volume.causeOf(cause), cause);
    }
}
