package dev.clicksieve.adapters.file.output;

import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.domain.text.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * One change to an output folder, which happens whole or not at all, even where a move is a copy and a deletion. It is
 * drafted below {@code _staging/}, and decided when the list of its steps appears in {@code _rolling/}. Each step moves or
 * deletes something, and can be repeated after a kill.
 */
final class Journal {
    private static final String STEPS = "/steps";

    private final OutputFolder folder;
    private final String draft;
    private final Steps steps = new Steps(new ArrayList<>(), new ArrayList<>());

    /** The moves come first. All paths start at the folder, which may have another name by the next run. */
    record Steps(List<Move> moves, List<String> deletions) {}

    record Move(String from, String to, boolean overwrites) {}

    Journal(OutputFolder folder) {
        this.folder = folder;
        this.draft = folder.staging() + "/" + UUID.randomUUID();
    }

    /** Takes the steps of the changes that were decided and then cut short. */
    static void finishDecided(OutputFolder folder) throws IOException {
        for (Volume.Entry decided : folder.volume().list(folder.rolling())) {
            take(folder.read(decided.path(), Steps.class), folder);
            folder.volume().delete(decided.path());
        }
    }

    /** Once their lists of steps are gone, a run that has been taken over can decide none of these drafts. */
    static void settle(OutputFolder folder, List<Volume.Entry> drafts) throws IOException {
        for (Volume.Entry draft : drafts) {
            folder.volume().delete(draft.path() + STEPS);
        }
        finishDecided(folder);
        for (Volume.Entry draft : drafts) {
            folder.volume().delete(draft.path());
        }
    }

    /** Drafts a new file. */
    OutputStream create(String path) throws IOException {
        return draftOf(path, false);
    }

    /** Drafts a file that is to take the place of another. */
    OutputStream overwrite(String path) throws IOException {
        return draftOf(path, true);
    }

    void move(String from, String to) {
        steps.moves.add(new Move(relative(from), relative(to), false));
    }

    void delete(String path) {
        steps.deletions.add(relative(path));
    }

    /** Decides the change and carries it out. It returns false, having changed nothing, if a newer run has taken over. */
    boolean commit(BooleanSupplier isOwner) throws IOException {
        Volume volume = folder.volume();
        delete(draft);
        folder.write(draft + STEPS, Json.write(steps));
        if (!isOwner.getAsBoolean()) {
            abandon();
            return false;
        }
        volume.sync(draft);
        volume.sync(folder.staging());
        volume.move(draft + STEPS, folder.rolling() + "/" + Volume.nameOf(draft), folder.access());
        volume.sync(folder.rolling());
        finishDecided(folder);
        return true;
    }

    void abandon() throws IOException {
        folder.volume().delete(draft);
    }

    private OutputStream draftOf(String path, boolean overwrites) throws IOException {
        String drafted = draft + "/" + steps.moves.size();
        steps.moves.add(new Move(relative(drafted), relative(path), overwrites));
        return new BufferedOutputStream(folder.volume().create(drafted, folder.access()), 1 << 18);
    }

    private static void take(Steps steps, OutputFolder folder) throws IOException {
        Volume volume = folder.volume();
        for (Move move : steps.moves) {
            if (!move.overwrites) {
                folder.moveOnce(folder.path() + move.from, folder.path() + move.to);
            } else if (volume.stat(folder.path() + move.from).isPresent()) {
                volume.replace(folder.path() + move.from, folder.path() + move.to, folder.access());
            }
        }
        syncFoldersOf(steps.moves.stream().map(Move::to).toList(), folder);
        for (String path : steps.deletions) {
            volume.delete(folder.path() + path);
        }
        syncFoldersOf(steps.deletions, folder);
    }

    private static void syncFoldersOf(List<String> paths, OutputFolder folder) throws IOException {
        for (String parent : paths.stream()
                .map(path -> Volume.parentOf(folder.path() + path))
                .distinct()
                .toList()) {
            if (folder.volume().stat(parent).isPresent()) {
                folder.volume().sync(parent);
            }
        }
    }

    private String relative(String path) {
        return path.substring(folder.path().length());
    }
}
