package dev.clicksieve.launcher.run;

import dev.clicksieve.adapters.web.Subject;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.launcher.settings.OutputSetting;
import dev.clicksieve.launcher.settings.PipelineFile;
import io.vavr.control.Try;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a pipeline file again for its page, whenever it has been saved. A version with a mistake is passed over. */
public final class ServedFile implements Supplier<Subject> {

    private final Path path;
    private Optional<FileTime> readAt;
    private Subject subject;

    /** @param file as it was read from the path */
    public ServedFile(Path path, PipelineFile file) {
        this.path = path;
        this.readAt = savedAt();
        this.subject = subjectOf(file);
    }

    static Subject subjectOf(PipelineFile file) {
        return new Subject(
                file.job(sentence -> {}).withOptions(RunOptions.NONE.on(Machine.name())),
                file::layOut,
                Optional.of(file.output())
                        .filter(OutputSetting::hasFolder)
                        .map(output -> file.files().linesIn(output.folder())));
    }

    @Override
    public synchronized Subject get() {
        Optional<FileTime> savedAt = savedAt();
        if (!savedAt.equals(readAt)) {
            readAt = savedAt;
            subject = Try.of(() -> subjectOf(PipelineFile.read(path, System.getenv())))
                    .getOrElse(subject);
        }
        return subject;
    }

    private Optional<FileTime> savedAt() {
        return Try.of(() -> Files.getLastModifiedTime(path)).toJavaOptional();
    }
}
