package dev.clicksieve.launcher.run;

import io.vavr.control.Try;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Identifies the machine or container, so that a run can tell whether another run's process id is one that it can see.
 */
public final class Machine {
    private Machine() {}

    /** On Linux this is the boot and the process namespace, as containers on one host may share its host name. */
    public static String name() {
        return Try.of(() -> Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                                .strip() + " " + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")))
                .orElse(() -> Try.of(() -> InetAddress.getLocalHost().getHostName()))
                // Another user's processes may be hidden.
                .map(machine -> machine + " " + System.getProperty("user.name"))
                .getOrElse("");
    }
}
