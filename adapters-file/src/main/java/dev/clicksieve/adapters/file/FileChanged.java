package dev.clicksieve.adapters.file;

import java.io.IOException;

/** A file was renamed, replaced or truncated while it was being looked at. The next look will tell how. */
final class FileChanged extends IOException {
    FileChanged() {
        super("a file was rotated while it was being looked at");
    }
}
