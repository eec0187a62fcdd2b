package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vavr.control.Either;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A format whose lines each lie inside a {@link Wrapper}. */
record WrappedFormat(Format inner, Wrapper wrapper) implements Format {
    @Override
    public Optional<Layout> layout() {
        return inner.layout().map(this::around);
    }

    @Override
    public Either<String, Layout> layoutOf(byte[] head, Set<String> needed) {
        String unwrapped = new String(head, UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .flatMap(line -> wrapper.unwrap(line).stream())
                .map(content -> content.text() + "\n")
                .collect(Collectors.joining());
        return inner.layoutOf(unwrapped.getBytes(UTF_8), needed).map(this::around);
    }

    @Override
    public Optional<String> timeField() {
        return inner.timeField();
    }

    private Layout around(Layout layout) {
        return new WrappedLayout(layout, wrapper, Set.of());
    }
}
