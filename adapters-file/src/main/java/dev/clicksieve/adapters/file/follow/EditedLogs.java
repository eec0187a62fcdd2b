package dev.clicksieve.adapters.file.follow;

import dev.clicksieve.adapters.file.follow.FileNotices.Warning;
import dev.clicksieve.adapters.file.mark.EditFinder;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Offsets;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Volume;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Handles a file that has lines of an earlier log, but not its very bytes, as after {@code sed -i}. The file is read
 * from where that log's lines end. If that cannot be told, it waits for the operator.
 */
final class EditedLogs {
    /** A file that waits and grows is compared again after this many times as long as comparing it took. */
    private static final int PAUSE_SHARE = 20;

    private final FileContext context;
    private final Logs logs;
    private final EarlierLogs earlierLogs;

    /** By the id of the earlier log. */
    private final Map<String, Doubt> doubts = new HashMap<>();

    /** Why a file is not read. Its message is the rest of a sentence about that file. */
    static final class Waiting extends IOException {
        Waiting(String message) {
            super(message);
        }
    }

    /** How many lines a file may have in the place of those of its earlier log. */
    private enum Length {
        SAME,
        LONGER,
        OTHER
    }

    private record Doubt(Log earlier, String inode, EditFinder.Unclear finding, long holdsUntil) {}

    EditedLogs(FileContext context, Logs logs) {
        this.context = context;
        this.logs = logs;
        this.earlierLogs = new EarlierLogs(context.folders(), logs);
    }

    /**
     * Gives the file a mark, if it has lines of an earlier log.
     *
     * @param fresh the mark that it would get as a new log
     * @throws Waiting if the operator must say where those lines end
     */
    Admission admit(FileMark fresh, FileHead fileHead, Content content, boolean isSettled) throws IOException {
        EditFinder.Text text = new EditFinder.Text(
                content, fileHead.start(), context.verifiedSize(fresh.file()), fileHead.landmarks());
        for (Log earlier : earlierLogs.of(fresh)) {
            EditFinder.Finding finding = findingFor(earlier, fresh.file(), text, isSettled);
            if (!(finding instanceof EditFinder.Distinct)
                    && earlier.isDeleted
                    && !context.idlePolicy().mayGrow(earlier)) {
                // Its deleted file is about to be read to the end, after which this one can take its place.
                return Admission.TOO_EARLY;
            }
            if (finding instanceof EditFinder.Unclear unclear) {
                finding = FirstNewLine.ask(context.names(), earlier, fresh, content, unclear);
            }
            doubts.remove(earlier.id);
            if (finding instanceof EditFinder.Repeats repeats) {
                return mark(earlier, fresh, fileHead, content, repeats, isSettled);
            }
        }
        return Admission.DISTINCT;
    }

    /** Whether another known log begins at this offset, so that the file is no mere continuation of the first. */
    boolean isJoinedAt(Content content, long offset) throws IOException {
        return earlierLogs.joinedAt(content, offset).isPresent();
    }

    /** The logs that a waiting file was compared with. That file has no mark, so only a search shows its rotation. */
    List<Log> awaited() {
        return doubts.values().stream().map(Doubt::earlier).toList();
    }

    /** Whether a file that had lost its end holds all of its earlier log again, as after an interrupted copy. */
    boolean isRestored(Log log, Volume.Entry file) throws IOException {
        if (log.mark.offset() == 0 || log.mark.offset() != log.mark.first() || log.isCompressed()) {
            return false;
        }
        try (Content content = context.volume().read(file)) {
            for (Log earlier : logs.lostBeginningAs(content, log.mark.start())) {
                if (!earlier.isCopy() && earlier.mark.offset() > log.mark.offset() && earlier.mark.isIn(content)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Moves the end of the repeated lines past those of any further logs that have been joined to them. */
    private EditFinder.Finding pastJoinedLogs(EditFinder.Repeats first, EditFinder.Text text, boolean isSettled)
            throws IOException {
        EditFinder.Repeats all = first;
        while (all.end() < text.size()) {
            Optional<Log> next = earlierLogs.joinedAt(text.content(), all.end());
            if (next.isEmpty()) {
                break;
            }
            if (!(compare(next.get(), text.from(all.end()), isSettled) instanceof EditFinder.Repeats more)) {
                return new EditFinder.Unclear("", false);
            }
            all = new EditFinder.Repeats(all.end() + more.end(), false);
        }
        return all;
    }

    private EditFinder.Finding findingFor(Log earlier, Volume.Entry file, EditFinder.Text text, boolean isSettled)
            throws IOException {
        long start = System.nanoTime();
        Doubt doubt = doubts.get(earlier.id);
        if (doubt != null && !isSettled && doubt.inode().equals(file.inode()) && start - doubt.holdsUntil() < 0) {
            return doubt.finding();
        }
        EditFinder.Finding finding = compare(earlier, text, isSettled);
        if (finding instanceof EditFinder.Repeats repeats) {
            finding = pastJoinedLogs(repeats, text, isSettled);
        }
        if (finding instanceof EditFinder.Unclear unclear) {
            long now = System.nanoTime();
            doubts.put(earlier.id, new Doubt(earlier, file.inode(), unclear, now + PAUSE_SHARE * (now - start)));
        }
        return finding;
    }

    private EditFinder.Finding compare(Log earlier, EditFinder.Text text, boolean isSettled) throws IOException {
        EditFinder finder = new EditFinder(earlier.mark, text, isSettled);
        if (earlier.hasGone()) {
            return finder.againstMark();
        }
        try (Content theirs = context.open().read(earlier)) {
            return finder.againstFile(theirs, context.verifiedSize(earlier.file()));
        }
    }

    private Admission mark(
            Log earlier,
            FileMark fresh,
            FileHead fileHead,
            Content content,
            EditFinder.Repeats repeats,
            boolean isSettled)
            throws IOException {
        FileMark read = fresh.readTo(repeats.end(), fileHead.start(), content);
        boolean hasItsName = earlier.path().equals(fresh.path())
                || earlier.mark.home().equals(fresh.home())
                || earlier.mark.mayRotateTo(fresh.path());
        boolean isCopy = !hasItsName && repeats.end() >= context.verifiedSize(fresh.file());
        if (isCopy && !isSettled) {
            // An editor's temporary file is about to get the log's name.
            return Admission.TOO_EARLY;
        }
        Length length = lengthOf(earlier, fileHead, content, repeats);
        boolean succeeds =
                repeats.hasAll() && (earlier.hasGone() || (length != Length.SAME && isBackupOf(fresh, earlier)));
        if (succeeds && earlier.mark.first() == 0) {
            moveToEdited(earlier, read, fileHead);
            context.notices().warn(length == Length.SAME ? Warning.EDITED : Warning.EDITED_IN_LENGTH, earlier);
        } else {
            earlier.isComplete |= !isCopy && earlier.hasGone();
            logs.add(isCopy ? read.repeating(earlier.id) : read.readFrom(repeats.end()), Optional.of(fileHead));
            warningAbout(length, hasItsName || succeeds, isCopy)
                    .ifPresent(warning -> context.notices().warn(warning, fresh.path(), earlier));
        }
        return Admission.MARKED;
    }

    /** What to say of a file that has got a mark of its own. A mere copy has a notice for as long as it is there. */
    private static Optional<Warning> warningAbout(Length length, boolean replacesItsLog, boolean isCopy) {
        if (replacesItsLog && length != Length.SAME) {
            return Optional.of(Warning.REPLACED_IN_LENGTH);
        } else if (length == Length.LONGER) {
            return Optional.of(Warning.LONGER_COPY);
        }
        return isCopy ? Optional.empty() : Optional.of(replacesItsLog ? Warning.REPLACED : Warning.REPEATS);
    }

    /**
     * No mark knows how many lines it has passed, so this goes by bytes. Lines have been neither added nor removed if
     * the end has moved by less than half of the shortest line, or if the file is an unchanged part of the log.
     */
    private Length lengthOf(Log earlier, FileHead fileHead, Content content, EditFinder.Repeats repeats)
            throws IOException {
        FileMark mark = earlier.mark;
        long from = fileHead.firstRecord();
        long end = repeats.end();
        if (!repeats.hasAll()) {
            // Only the fingerprints of a log that has gone reach to its end.
            boolean isUnchanged = !earlier.hasGone()
                    || mark.isIn(content)
                    || mark.isBegunBy(content, end, from)
                    || mark.isEndedBy(content, from, end);
            return isUnchanged ? Length.SAME : Length.OTHER;
        }
        long formerEnd = earlier.hasGone() ? mark.offset() : context.verifiedSize(earlier.file());
        long growth = (end - from) - (formerEnd - mark.landmarks().firstRecord());
        if (growth == 0 || !Offsets.hasLineOfAtMost(2 * Math.abs(growth), content, from, end)) {
            return Length.SAME;
        }
        return growth > 0 ? Length.LONGER : Length.OTHER;
    }

    /** Whether the log is in a file that an editor has moved aside for this one, and nothing more will come of that. */
    private boolean isBackupOf(FileMark fresh, Log log) {
        return log.mark.home().equals(fresh.path())
                && !log.mark.isLost()
                && log.mark.offset() == log.file().size()
                && !context.idlePolicy().mayGrow(log);
    }

    /** A recount then reads the edited file. A backup that held the log becomes a copy. */
    private void moveToEdited(Log log, FileMark edited, FileHead fileHead) {
        FileMark former = log.mark;
        Optional<FileHead> formerHead = log.fileHead;
        logs.change(log, () -> log.seeEdited(edited.edited(), fileHead));
        if (!former.isLost()) {
            logs.add(former.repeating(log.id), formerHead);
        }
    }
}
