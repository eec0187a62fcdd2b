package dev.clicksieve.launcher.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.Source;
import org.junit.jupiter.api.Test;

class StatusPrinterTest {
    @Test
    void aBacklogThatIsNotKnownIsNotPrintedAsASize() {
        assertThat(StatusPrinter.backlog(Source.Plan.UNKNOWN_BACKLOG)).isEqualTo("not known yet");
        assertThat(StatusPrinter.backlog(0)).isEqualTo("0 B");
    }
}
