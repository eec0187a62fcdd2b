package dev.clicksieve.domain.blacklist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlacklistTest {
    private static Blacklist list(Match match) {
        return Blacklist.of("list", "value").matching(match);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            EXACT > spark > spark > Spark sparks
            CONTAINS > Bot > Googlebot/2 ROBOT > bo-t
            DOMAIN > *.Spam.com > spam.com a.b.SPAM.com. https://u:p@x.spam.com:8/?q //spam.com#x spam.com/a > notspam.com spam.com.cn http://ok.com/spam.com ok.com?u=//spam.com http://spam.com@ok.com -
            DOMAIN > http://bücher.de/ > xn--bcher-kva.de www.BÜCHER.de > bucher.de ü..de
            IP > 10.1.2.3/15 > 10.0.0.0 10.1.255.255 ::ffff:10.0.0.1 > 10.2.0.0 9.255.255.255 - host.example 10.0.0 10.0.0.1/32 ::a00:1
            IP > 1.2.3.4 > 1.2.3.4 1.2.3.4:80 [::ffff:1.2.3.4]:80 ::FFFF:102:304 > 1.2.3.5 1.2.3.4: 1.2.3.4:x
            IP > 1.2.3.9 - 1.2.4.0 > 1.2.3.9 1.2.3.128 1.2.4.0 > 1.2.3.8 1.2.4.1
            IP > 2001:db8::10-2001:db8::100 > [2001:db8::10] [2001:db8::ff]:443 2001:db8::100 > 2001:db8::f 2001:db8::101
            IP > 2001:db8::/33 > 2001:DB8:7fff::1 > 2001:db8:8000:: 32.1.13.184
            IP > ::/0 > ::1 > 1.2.3.4
            IP > 0.0.0.0/0 > 1.2.3.4 > ::1
            REGEX > ^curl|[bB]ot\\d > curl/8 aBot7 > libcurl Bot CURL
            """)
    void anEntryBlocksJustWhatItsKindSays(Match match, String entry, String blocked, String passing) {
        Matcher matcher = list(match).matcherOf(List.of(entry));
        Predicate<String> matches = value -> matcher.entryFor(value).isPresent();
        assertThat(blocked.split(" ", -1)).allMatch(matches);
        assertThat(passing.split(" ", -1)).noneMatch(matches);
        assertThat(list(match).matcherOf(List.of()).entryFor(blocked)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "IP, 1.2.3",
        "IP, 1.2.3.4/33",
        "IP, 1.2.3.*",
        "IP, 1.2.3.9-1.2.3.8",
        "IP, 1.2.3.4-9",
        "IP, ::1-1.2.3.4",
        "IP, 1.2.3.4/1.0.1.0",
        "DOMAIN, 0.0.0.0 x.com",
        "DOMAIN, x.com/path",
        "REGEX, a(?=b)",
        "REGEX, '((a{99}){99}){99}'",
        "REGEX, ''",
        "CONTAINS, ''"
    })
    void anEntryThatCannotWorkIsRefused(Match match, String entry) {
        assertThat(list(match).faultOf(entry)).isPresent();
        assertThatThrownBy(() -> list(match).matcherOf(List.of(entry))).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aContainsListNamesTheEntryAsItWasWritten() {
        assertThat(list(Match.CONTAINS).matcherOf(List.of("Bot")).entryFor("ROBOT"))
                .contains("Bot");
    }

    @Test
    void theNarrowestRangeIsTheOneNamed() {
        Matcher matcher = list(Match.IP).matcherOf(List.of("10.0.0.0/8", "10.9.9.9/8", "10.1.0.0/16"));
        assertThat(Stream.of("10.1.0.1", "10.2.0.1").flatMap(ip -> matcher.entryFor(ip).stream()))
                .containsExactly("10.1.0.0/16", "10.0.0.0/8");
    }

    @Test
    void theFirstListThatMatchesGetsTheClick() {
        Judged judged = Judged.of(
                Pipeline.named("test", Formats.words("value"))
                        .blacklist(
                                Blacklist.of("trial", "value").values("a", "z").observing())
                        .blacklist(Blacklist.of("exact", "value")
                                .values(" a ", "b")
                                .except("b"))
                        .blacklist(Blacklist.of("any-case", "value")
                                .values("A", "É")
                                .ignoringCase())
                        .blacklist(Blacklist.of("patterns", "value")
                                .matching(Match.REGEX)
                                .values("^x")
                                .ignoringCase()
                                .except("2"))
                        .blacklist(Blacklist.of("own", "value")
                                .rule(value -> Optional.of("long").filter(unused -> value.length() > 3))),
                "a",
                "b",
                "é",
                "X1",
                "X2",
                "lengthy",
                "z");

        assertThat(judged.words())
                .containsExactly(
                        "observed trial: a",
                        "exact: a",
                        "b",
                        "any-case: é",
                        "patterns: ^x",
                        "X2",
                        "own: long",
                        "observed trial: z",
                        "z");
        assertThat(judged.ledger())
                .isEqualTo(new Ledger(
                        7,
                        3,
                        0,
                        Map.of("exact", 1L, "any-case", 1L, "patterns", 1L, "own", 1L),
                        Map.of(),
                        Map.of("trial", 2L),
                        Map.of(),
                        Map.of()));
    }

    @Test
    void aRangeInAnExactListIsPointedOut() {
        assertThat(list(Match.EXACT).doubtAbout("10.0.0.0/8").orElseThrow()).contains("match: ip");
        assertThat(Stream.of(
                        list(Match.IP).doubtAbout("10.0.0.0/8"),
                        list(Match.EXACT).doubtAbout("a.b/8"),
                        list(Match.EXACT).doubtAbout("10.0.0.1")))
                .allMatch(Optional::isEmpty);
    }

    @Test
    void anEntrysCanonicalSpellingDropsOnlyWhatTheListIgnores() {
        assertThat(Stream.of(
                                list(Match.EXACT),
                                list(Match.EXACT).ignoringCase(),
                                list(Match.DOMAIN),
                                list(Match.REGEX).ignoringCase())
                        .map(list -> list.comparedAs(" Ab")))
                .containsExactly("Ab", "ab", "ab", " Ab");
    }

    @Test
    void theTextThatAPatternRequiresIsFound() {
        assertThat(Stream.of("Google[bB]ot\\/", "ab?cde|x(y|z)\\.com", "a{2,3}bc\\d", "a|.", "\\Qab\\E", "[^]|]+long")
                        .map(PatternText::oneOfWhichIsRequired))
                .containsExactly(
                        List.of("Google"),
                        List.of("cde", ".com"),
                        List.of("bc"),
                        List.of(),
                        List.of(),
                        List.of("long"));
    }

    @Property(seed = "7", tries = 1500)
    void skippingPatternsByTheirTextNeverChangesTheAnswer(@ForAll long seed) {
        Random random = new Random(seed);
        String[] pieces =
                "a b ab B a b ( ) (?i) (?: | * + ? {0} {1,2} { } , [ab] [^a] []a] [\\]|] ] \\| \\b \\x61 . ^ $ \\Q \\E"
                        .split(" ", -1);
        String pattern = random.ints(1 + random.nextInt(6), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
        if (list(Match.REGEX).faultOf(pattern).isEmpty()) {
            com.google.re2j.Pattern plain = com.google.re2j.Pattern.compile(pattern);
            Matcher matcher = list(Match.REGEX).matcherOf(List.of(pattern));
            for (int i = 0; i < 30; i++) {
                String value = random.ints(random.nextInt(5), 0, 9)
                        .mapToObj(at -> "aabbB|]{,".substring(at, at + 1))
                        .collect(Collectors.joining());
                assertThat(matcher.entryFor(value).isPresent())
                        .as("%s in %s", pattern, value)
                        .isEqualTo(plain.matcher(value).find());
            }
        }
    }

    @Test
    void internationalDomainsAreMappedAsBrowsersMapThem() {
        Matcher list = Blacklist.of("sites", "host").matching(Match.DOMAIN).matcherOf(List.of("faß.example"));

        assertThat(list.entryFor("https://www.FAß.example/")).contains("xn--fa-hia.example");
        assertThat(list.entryFor("xn--fa-hia.example")).isPresent();
        assertThat(list.entryFor("fass.example")).isEmpty();
    }
}
