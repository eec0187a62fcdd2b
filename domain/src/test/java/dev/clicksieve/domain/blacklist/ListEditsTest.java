package dev.clicksieve.domain.blacklist;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ListEditsTest {
    private static final Map<Match, List<String>> ENTRIES = Map.of(
            Match.EXACT, List.of("ann", "Ann", "bob", "cy"),
            Match.DOMAIN, List.of("a.example", "*.a.example", "www.a.example", "b.example"),
            Match.IP, List.of("10.0.0.0/8", "10.0.0.1/8", "10.1.0.0/16", "10.1.2.3"));
    private static final List<String> VALUES = List.of(
            "ANN", "bob", "cy", "x.www.a.example", "x.a.example", "b.example", "10.1.2.3", "10.1.9.9", "10.9.9.9");

    @Property(seed = "3", tries = 300)
    void anEditedListBlocksWhatAListBuiltAnewDoes(@ForAll long seed) {
        Random random = new Random(seed);
        ENTRIES.entrySet().stream().sorted(Map.Entry.comparingByKey()).forEach(kind -> {
            Blacklist list =
                    Blacklist.of("list", "field").matching(kind.getKey()).ignoringCase();
            List<String> before = kind.getValue().stream()
                    .filter(entry -> random.nextBoolean())
                    .toList();
            List<String> after = kind.getValue().stream()
                    .filter(entry -> random.nextBoolean())
                    .toList();
            Matcher edited =
                    new ListEdits(list, without(after, before), without(before, after)).applyTo(list.matcherOf(before));

            for (String value : VALUES) {
                boolean blocks = list.matcherOf(after).entryFor(value).isPresent();
                assertThat(edited.entryFor(value).isPresent()).isEqualTo(blocks);
            }
        });
    }

    private static List<String> without(List<String> all, List<String> some) {
        return all.stream().filter(entry -> !some.contains(entry)).toList();
    }
}
