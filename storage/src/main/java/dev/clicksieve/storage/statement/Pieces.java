package dev.clicksieve.storage.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A statement is stored in pieces of compressed text, each with a checksum. */
final class Pieces {
    private Pieces() {}

    static byte[] pack(String text) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(packed, deflater)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    static String unpack(byte[] piece) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(piece))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new Refusal("a stored statement is damaged; restore the store or the state folder from a backup", e);
        }
    }

    static Stream<Line> linesOf(byte[] piece) {
        return Stream.of(unpack(piece).split("\n", 0)).map(Line::read);
    }
}
