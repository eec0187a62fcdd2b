package dev.clicksieve.adapters.socket;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;

/** Puts the lines of each request into the spool once, however often its key is sent. Any thread may call it. */
final class RequestSpooler {
    private final Spool spool;
    private final long mostKeys;
    private final IdempotencyKeys keys = new IdempotencyKeys();
    private final Trouble trouble = new Trouble();

    /** The spool has been opened, so its logs hold only whole requests. */
    RequestSpooler(Spool spool, SpoolFiles files, long mostKeys) throws IOException {
        this.spool = spool;
        this.mostKeys = mostKeys;
        for (Path log : files.requestLogs()) {
            RequestLog.forEachKey(log, keys::add);
        }
    }

    /** Returns once the lines are on the disk. A repeated key waits for that too, as the original may not be synced yet. */
    void spool(byte[] lines, RequestKey key) throws RequestRefused {
        try {
            if (lines.length > 0) {
                append(lines, key);
            }
            var unused = spool.sync();
        } catch (IOException | Refusal e) {
            throw new RequestRefused(
                    HttpStatus.INTERNAL_SERVER_ERROR_500,
                    "The spool cannot be synced, so these lines may or may not count. Send them again under the same key.");
        }
    }

    Optional<String> trouble() {
        return trouble.get();
    }

    private synchronized void append(byte[] lines, RequestKey key) throws RequestRefused {
        long now = System.currentTimeMillis();
        boolean hasKey = !key.equals(RequestKey.NONE);
        keys.forgetOld(now);
        if (hasKey && keys.contains(key)) {
            return;
        } else if (hasKey && keys.size() >= mostKeys) {
            trouble.set(
                    "the last day's " + SafeText.number(mostKeys)
                            + " idempotency keys fill their share of the heap, so senders have to wait; send fewer and larger requests, or raise -Xmx");
            throw new RequestRefused(
                    HttpStatus.SERVICE_UNAVAILABLE_503, "There is no room to remember another Idempotency-Key.");
        } else if (!spool.offer(lines, lines.length, key)) {
            throw new RequestRefused(HttpStatus.SERVICE_UNAVAILABLE_503, "The spool is full, or cannot be written.");
        }
        if (hasKey) {
            keys.add(key, now);
            trouble.clear();
        }
    }
}
