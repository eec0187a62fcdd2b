package dev.clicksieve.acceptance.faults;

import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.launcher.fixture.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileFaultTest extends FaultRun {
    @Test
    void fromFilesThatRotateArriveLateAndAreDeleted() {
        RotatingLogs logs = new RotatingLogs(new Project(folder), SEED);
        List<String> late = new ArrayList<>();
        List<String> settings = new ArrayList<>(List.of("{app.log*,late*}", "{app.log,late*}"));
        // Once logs have been deleted, a recount of everything is refused.
        firstFault = () -> {
            faults.project.untilRead(10_000);
            faults.recount().succeeds();
            faults.recountsDone++;
        };
        endure(
                "source: {files: 'logs/" + settings.get(0) + "'}",
                logs::append,
                () -> faults.rollBackAcrossACompaction(),
                () -> late.addAll(logs.dropLateFile()),
                () -> logs.deleteFinishedFiles(() -> faults.project.untilRead(delivered.get() + late.size())),
                () -> {
                    faults.project.edit(settings.get(0), settings.get(1));
                    Collections.reverse(settings);
                    faults.stopAndRestart();
                });
        new Model(Stream.concat(sent.stream(), late.stream()).toList()).requireEqual(faults.project);
        System.out.println(logs.modes().size() + " of logrotate's 24 combinations were used, and " + late.size()
                + " lines came late");
    }
}
