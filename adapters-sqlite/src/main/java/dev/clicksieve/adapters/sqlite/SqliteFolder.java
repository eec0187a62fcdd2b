package dev.clicksieve.adapters.sqlite;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Refusal;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;

/** Checks that a SQLite file is on a local disk, and creates it so that other users cannot read it. */
final class SqliteFolder {
    /** SQLite's write-ahead log needs shared memory and working locks, which these file systems do not give. */
    private static final Pattern OVER_A_NETWORK = Pattern.compile(
            "nfs\\d?|cifs|smb.*|afpfs|webdav|davfs|ceph|lustre|9p|(fuse\\.)?(sshfs|glusterfs|s3fs|gcsfuse|rclone)");

    private SqliteFolder() {}

    /** SQLite gives its own further files the permissions of this one. */
    static void prepare(Path file) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        // Some containers do not list the mount that a folder is on.
        requireLocal(file, Try.of(() -> Files.getFileStore(folder).type()).getOrElse(""));
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileAlreadyExistsException ignored) {
            // An earlier run, or another process just now, has made it.
        }
    }

    static void requireLocal(Path file, String fileSystem) {
        if (OVER_A_NETWORK.matcher(fileSystem).matches()) {
            throw new Refusal(file + " is on a network file system (" + fileSystem
                    + "), where SQLite can lose commits; move the state folder to a"
                    + " local disk and set state, or set store to a Redis");
        }
    }
}
