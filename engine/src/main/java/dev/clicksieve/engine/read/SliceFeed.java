package dev.clicksieve.engine.read;

import dev.clicksieve.application.port.Slice;
import java.util.Optional;

/** The lines of a slice. */
public record SliceFeed(Slice lines) implements Feed {
    @Override
    public long readInto(Target target) {
        PageParser parser = new PageParser(target, lines.layout());
        target.page().origin = lines.origin();
        target.page().log = lines.identity();
        target.page().namedFields = lines.layout().namedFields();
        target.page().ownFields = parser::ownFields;
        PageSplitter splitter = new PageSplitter(lines.layout(), lines.offset(), target.page(), isWhole -> {
            if (target.hasRoom()) {
                parser.parse(isWhole);
                target.takePage();
            }
        });
        lines.copyTo(splitter);
        return splitter.finish();
    }

    @Override
    public Optional<Slice> slice() {
        return Optional.of(lines);
    }
}
