package dev.clicksieve.testkit;

import dev.clicksieve.application.memory.MemorySource;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import java.util.List;

class MemorySourceTest extends SourceContract {
    private final MemorySource source = new MemorySource(SourceReader.PIPELINE.headlessLayout());

    @Override
    protected Source open(Reading reading) {
        return source;
    }

    @Override
    protected void append(List<String> lines) {
        lines.forEach(source::append);
    }
}
