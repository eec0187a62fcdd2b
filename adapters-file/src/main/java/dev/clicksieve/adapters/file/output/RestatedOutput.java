package dev.clicksieve.adapters.file.output;

import dev.clicksieve.adapters.file.volume.Access;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.IOException;
import java.time.Duration;

/** The folder for the lines of a recount. Readers see them only once the recount has been swapped in. */
public final class RestatedOutput {
    private static final String STAGING = "_recount";

    private final Volume volume;
    private final String path;
    private final String staging;
    private final FileOutput staged;

    public RestatedOutput(Volume volume, String path, FileFormat format, TimeSpan range) {
        this.volume = volume;
        this.path = path;
        this.staging = path + "/" + STAGING;
        this.staged = new FileOutput(volume, staging, format, Duration.ofDays(1), range);
        try {
            if (volume.stat(path).filter(entry -> !entry.isFolder()).isPresent()
                    || !volume.list(path).stream()
                            .allMatch(entry -> entry.name().equals(STAGING))) {
                throw new Refusal(
                        path + " is not an empty folder; published output is never rewritten, so name a new one");
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** The output that the recount writes to, between {@link #begin} and {@link #publish}. */
    public Output staged() {
        return staged;
    }

    /** Deletes what an earlier recount has left, and makes the staging folder as open as the folder itself. */
    public void begin() {
        discard();
        try {
            volume.create(staging + "/_started", Access.within(volume, path)).close();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public void publish() {
        try {
            staged.rollNow(() -> true);
            for (Volume.Entry entry : volume.list(staging)) {
                if (!entry.name().startsWith("_")) {
                    volume.move(entry.path(), path + "/" + entry.name(), Access.within(volume, path));
                }
            }
            volume.sync(path);
            volume.delete(staging);
        } catch (IOException e) {
            throw new Refusal(
                    "the counts were replaced, but their lines cannot be moved out of " + staging + ": "
                            + Volume.causeOf(e),
                    e);
        }
    }

    /** Deletes the lines, and leaves the folder empty. */
    public void discard() {
        var unused = staged.awaitRoll();
        try {
            volume.delete(staging);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private Refusal cannotWrite(IOException cause) {
        return new Refusal("cannot write to " + path + ": " + Volume.causeOf(cause), cause);
    }
}
