package dev.clicksieve.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.SpoolWatchingSender;
import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SocketFaultTest extends FaultRun {
    @Test
    void fromASocketWhichLosesOnlyWhatIsOnItsWayWhenTheJobDies() throws IOException {
        int port = Rig.freePort();
        try (SpoolWatchingSender sender =
                new SpoolWatchingSender(port, folder.resolve(".clicksieve/model/spool"), () -> faults.run)) {
            endure("source: {listen: " + port + "}", sender::send);
            assertThat(sender.resends()).isLessThanOrEqualTo(faults.runsEnded);
        }
        new Model(sent).requireEqual(faults.project);
    }
}
