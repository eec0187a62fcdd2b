package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.format.Layout;
import org.jspecify.annotations.Nullable;

/** One log that is being followed: its mark, and what is known of the file that holds it now. */
final class Log {
    final String id;
    FileMark mark;

    /** The file as it was when it was last found to hold the mark. */
    Volume.@Nullable Entry file;

    @Nullable
    Layout layout;

    /** See {@link Opening#records}. */
    String records = "";

    /** Whether the file may have lines past the mark. */
    boolean hasMore;

    /** No line ends between the mark and here. */
    long searchedTo;

    Log(String id, FileMark mark) {
        this.id = id;
        this.mark = mark;
    }

    boolean isCopy() {
        return !mark.copyOf().isEmpty();
    }

    /** The log whose lines these are. */
    String original() {
        return isCopy() ? mark.copyOf() : id;
    }

    boolean isPacked() {
        return GzipContent.isGzip(mark.path());
    }
}
