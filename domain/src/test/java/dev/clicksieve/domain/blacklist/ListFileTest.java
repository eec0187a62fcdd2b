package dev.clicksieve.domain.blacklist;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ListFileTest {
    /** An exception starts with a plus, and a rule that is left out with a question mark. */
    private static List<String> rules(Match match, String... lines) {
        ListFile file = new ListFile(match);
        Map<ListFile.Kind, String> marks =
                Map.of(ListFile.Kind.BLOCKS, "", ListFile.Kind.EXCEPTS, "+", ListFile.Kind.UNSUPPORTED, "?");
        return Stream.of(lines)
                .flatMap(line -> file.rulesIn(line).stream())
                .map(rule -> marks.get(rule.kind()) + rule.text())
                .toList();
    }

    @Test
    void aHashStartsACommentOnlyBeforeASpace() {
        assertThat(rules(Match.EXACT, "#", "# note", " ", " #tag ", "a # b")).containsExactly("#tag", "a # b");
        assertThat(rules(Match.REGEX, " a ")).containsExactly(" a ");
    }

    @Test
    void aHostsFileBlocksItsNamesButNotTheMachinesOwn() {
        assertThat(rules(
                        Match.DOMAIN,
                        "##Section",
                        "127.0.0.1 localhost localhost.localdomain",
                        "fe80::1%lo0 ip6-loopback",
                        "0.0.0.0 0.0.0.0",
                        "0.0.0.0\ta.example b.example # not c.example",
                        "*.d.example ; note"))
                .containsExactly("a.example", "b.example", "*.d.example");
    }

    @Test
    void anAdBlockersListBlocksAndExceptsWholeDomainsAndLeavesTheRestOut() {
        assertThat(rules(
                        Match.DOMAIN,
                        "[Adblock Plus 2.0]",
                        "! a.example",
                        "||b.example^",
                        "@@||c.b.example^",
                        "||d.example^$important",
                        "e.example",
                        "||f.example^$third-party",
                        "||g.example/ads/*",
                        "_ad.gif",
                        "&ad_box=",
                        "h.example##.banner",
                        "##.ad",
                        "###ad"))
                .containsExactly(
                        "b.example",
                        "+c.b.example",
                        "d.example",
                        "e.example",
                        "?||f.example^$third-party",
                        "?||g.example/ads/*",
                        "?_ad.gif",
                        "?&ad_box=",
                        "?h.example##.banner",
                        "?##.ad",
                        "?###ad");
    }

    @Test
    void inAPlainListOfDomainsAPathIsKeptToBeRefused() {
        assertThat(rules(Match.DOMAIN, "a.example/ads", "b.example#@#.banner"))
                .containsExactly("a.example/ads", "?b.example#@#.banner");
        assertThat(rules(Match.DOMAIN, "a.example,b.example###top", "a.example#?#p:has(b)", "a.example#$#x"))
                .hasSize(3)
                .allMatch(rule -> rule.startsWith("?"));
        assertThat(rules(Match.DOMAIN, "a.example ## note", "a.example## note", "a.example#note"))
                .containsExactly("a.example", "a.example", "a.example");
    }

    @Test
    void anAddressMayHaveFurtherColumnsButNoSecondAddress() {
        assertThat(rules(
                        Match.IP,
                        "; note",
                        "1.0.0.0/24 ; SBL1",
                        "1.0.1.1\t9",
                        "\"1.0.1.2\",bot",
                        "1.0.2.0 - 1.0.2.9 , 000 , name",
                        "1.0.3.0 255.255.255.0"))
                .containsExactly("1.0.0.0/24", "1.0.1.1", "1.0.1.2", "1.0.2.0-1.0.2.9", "1.0.3.0 255.255.255.0");
        assertThat(rules(Match.IP, "1.0.2.0\t-  1.0.2.9 spam", "1.0.2.10 - spam"))
                .containsExactly("1.0.2.0-1.0.2.9", "1.0.2.10");
        String[] ambiguous = {"1.0.0.0/24, 2.0.0.0/24", "10.0.0.0 /8", "10.0.0.0 netmask 255.0.0.0"};
        assertThat(rules(Match.IP, ambiguous)).containsExactly(ambiguous);
    }
}
