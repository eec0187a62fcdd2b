package dev.clicksieve.adapters.socket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.Socket;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises a browser, a probe or a log shipper that speaks HTTP or TLS, by its first bytes. */
enum ForeignProtocol {
    HTTP,
    TLS;

    private static final Pattern REQUEST_LINE = Pattern.compile("[A-Z]{3,10} \\S+ HTTP/\\d\\.\\d\r");
    private static final byte TLS_HANDSHAKE = 0x16;
    private static final byte TLS_MAJOR_VERSION = 0x03;
    private static final int PATIENCE_MILLIS = 1000;

    /** An HTTP request is recognised when its first line is complete. */
    static Optional<ForeignProtocol> of(byte[] start, int length) {
        if (length > 1 && start[0] == TLS_HANDSHAKE && start[1] == TLS_MAJOR_VERSION) {
            return Optional.of(TLS);
        }
        int lineEnd = new String(start, 0, length, ISO_8859_1).indexOf('\n');
        return Optional.of(HTTP)
                .filter(unused -> lineEnd >= 0
                        && REQUEST_LINE
                                .matcher(new String(start, 0, lineEnd, ISO_8859_1))
                                .matches());
    }

    void turnAway(Socket socket) throws IOException {
        if (this == HTTP) {
            String cause = "This port takes plain lines over TCP, not HTTP. Nothing of this request was counted.\n";
            socket.getOutputStream()
                    .write(("HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: " + cause.length()
                                    + "\r\nConnection: close\r\n\r\n" + cause)
                            .getBytes(ISO_8859_1));
            socket.shutdownOutput();
            // Closing with unread bytes would reset the connection, and the client might never see the answer.
            socket.setSoTimeout(PATIENCE_MILLIS);
            byte[] ignored = new byte[64 * 1024];
            long start = System.nanoTime();
            while (socket.getInputStream().read(ignored) >= 0
                    && System.nanoTime() - start < PATIENCE_MILLIS * 1_000_000L) {
                // The rest of the request is thrown away.
            }
        }
    }
}
