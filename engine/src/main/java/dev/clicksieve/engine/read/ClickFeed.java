package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.TextVector;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Clicks that were parsed and enriched earlier. Each click's time is its time of arrival. It can be read once, where it
 * was made.
 */
public record ClickFeed(String origin, Iterator<Click> clicks) implements Feed {
    private static final int PAGE_BYTES = 256 * 1024;

    @Override
    public long readInto(Target target) {
        Page page = target.page();
        page.origin = origin;
        Map<String, TextVector> vectors =
                target.fields().stream().collect(Collectors.toMap(field -> field, target::vectorOf));
        while (clicks.hasNext()) {
            page.used = 0;
            for (int row = 0; row < Page.CAPACITY && page.used < PAGE_BYTES && clicks.hasNext(); row++) {
                add(clicks.next(), page, vectors);
            }
            target.takePage();
            page.clear(0);
        }
        return 0;
    }

    private static void add(Click click, Page page, Map<String, TextVector> vectors) {
        int row = page.size();
        byte[] line = click.line().getBytes(UTF_8);
        page.arrival = click.time().toEpochMilli();
        page.add(page.append(line, 0, line.length), page.used, 0, 0);
        vectors.forEach((field, vector) -> vector.put(row, FieldValues.normalize(click.get(field))));
    }
}
