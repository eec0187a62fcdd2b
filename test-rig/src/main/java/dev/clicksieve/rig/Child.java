package dev.clicksieve.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vavr.control.Try;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A process that we started, with its two outputs in files. Closing kills it and its own children. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    public Child(Path folder, List<String> command, Map<String, String> environment) {
        out = Try.of(() -> Files.createTempFile(Files.createDirectories(folder.resolve(".logs")), "", ".out"))
                .get();
        err = Path.of(out.toString().replaceFirst("out$", "err"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        process = Try.of(builder::start).get();
    }

    public Child(Path folder, List<String> command) {
        this(folder, command, Map.of());
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public OutputStream in() {
        return process.getOutputStream();
    }

    public String out() {
        return Try.of(() -> new String(Files.readAllBytes(out), UTF_8)).get();
    }

    public String err() {
        return Try.of(() -> new String(Files.readAllBytes(err), UTF_8)).get();
    }

    /** Waits until it has said this on standard error, and fails at once if it ends without. */
    public Child says(String words) {
        Rig.until("it says " + words + " in " + err, () -> !process.isAlive() || err().contains(words));
        if (!err().contains(words)) {
            throw new IllegalStateException("it ended without saying " + words + ":\n" + err());
        }
        return this;
    }

    public int exitStatus() {
        if (!Try.of(() -> process.waitFor(15, TimeUnit.MINUTES)).get()) {
            close();
            throw new IllegalStateException("it did not end:\n" + err());
        }
        return process.exitValue();
    }

    /** Waits for its end, and fails unless that is a success. */
    public Child succeeds() {
        if (exitStatus() != 0) {
            throw new IllegalStateException("it ended with status " + exitStatus() + ":\n" + err());
        }
        return this;
    }

    /** Sends a signal such as {@code INT} or {@code STOP}. */
    public Child signal(String name) {
        Try.of(() -> new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .get();
        return this;
    }

    /** The most memory that it has had resident, in MiB, as Linux tells it. */
    public static long peakMib(ProcessHandle running) {
        return Try.of(() -> Files.readAllLines(Path.of("/proc/" + running.pid() + "/status"))).get().stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024;
    }

    /** SIGKILL. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
