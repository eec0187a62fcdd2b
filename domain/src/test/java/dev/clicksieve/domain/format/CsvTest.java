package dev.clicksieve.domain.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static Judged withHeader(String text) {
        return Judged.of(Pipeline.named("test", Formats.csv()).count(Count.of("c", "user", "channel")), text);
    }

    @Property(seed = "4", tries = 150)
    void readsWhateverAWriterQuotes(@ForAll long seed) {
        Random random = new Random(seed);
        char separator = ",;\t，".charAt(random.nextInt(4));
        String[] fields = IntStream.range(0, 1 + random.nextInt(40))
                .mapToObj(i -> "f" + i)
                .toArray(String[]::new);
        String alphabet = random.nextBoolean() ? "ab中！" : "ab ,;\"，！";
        List<String> values = Stream.generate(() -> random.ints(random.nextInt(9), 0, alphabet.length())
                        .mapToObj(i -> alphabet.substring(i, i + 1))
                        .collect(Collectors.joining()))
                .limit(fields.length)
                .toList();
        String line = values.stream()
                .map(value -> value.matches("[ab中！]*") ? value : " \"" + value.replace("\"", "\"\"") + "\" ")
                .collect(Collectors.joining(String.valueOf(separator)));

        List<String> trimmed = values.stream().map(String::strip).toList();
        assertThat(Judged.of(Formats.csv(fields).separator(separator), line).words())
                .isEqualTo(String.join("", trimmed).isEmpty() ? List.of() : List.of(String.join("|", trimmed)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            007, b ,c > 007|b|c
            a,b,c,, , > a|b|c
            a,, > a||
            a,5" disk,27" > a|5" disk|27"
            say "hi",b,c > say "hi"|b|c
            "a""\",b,c > a"|b|c
            X,Y,other > X|Y|other
            a,b > too-few-fields
            a,b,c,d > too-many-fields
            a,b,"open > bad-quote
            a,"b"x,c > bad-quote
            a time",5,6 > bad-quote
            """)
    void readsOneLine(String line, String expected) {
        assertThat(Judged.of(Formats.csv("x", "y", "z"), "1,2,3", line).words()).containsExactly("1|2|3", expected);
    }

    @Test
    void saysHowWideAWrongLineIs() {
        assertThat(Judged.of(Formats.csv("x", "y"), "a", "a,b,c").details())
                .containsExactly("has 1 of 2 fields", "has 3 fields instead of 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user,channel\nu,web",
                "\uFEFFUser , CHANNEL\r\nu,web\r\n",
                "Clicks in January\n\nuser;channel\n;\nu;web\n",
                "channel\n\n\"channel\"\t\"user\"\t\nweb\tu\t\n",
                "sep=|\n,x|user|channel\n0|u|web\n,X| USER |channel\n"
            })
    void findsTheHeaderAsPeopleSaveIt(String file) {
        Judged judged = withHeader(file);
        assertThat(judged.cells("c")).containsExactly("[u, web] 1");
        assertThat(judged.ledger().read()).isEqualTo(1);
    }

    @Test
    void refusesAHeaderThatCannotServeAndSaysWhatItFound() {
        assertThatThrownBy(() -> withHeader("Title\nuser;chanel\nu;web"))
                .hasMessage("has no column 'channel'; line 2 has user, chanel");
        assertThatThrownBy(() -> withHeader("Title\n1,2\n3,4,5")).hasMessage("has no column 'user'; line 2 has 1, 2");
        assertThatThrownBy(() -> withHeader("user,channel,user")).hasMessage("has two columns named 'user' in line 1");
        assertThatThrownBy(() -> withHeader("u,web,\nuser,channel,note"))
                .hasMessageContaining("line 1 above it looks like data");
        assertThatThrownBy(() -> withHeader("\n\n")).hasMessage("has no header line");
    }

    @Test
    void withNoFieldInUseTheFirstWideLineIsTheHeader() {
        assertThat(Judged.of(Formats.csv(), "Title", "a,b", "1,2", "1,2,3").words())
                .containsExactly("1|2", "too-many-fields");
    }

    @Test
    void statedFieldsGoWithOrWithoutAHeader() {
        Format format = Formats.csv("ip", "app", "os");
        assertThat(Judged.of(format, "1;2;3").words()).containsExactly("1|2|3");
        assertThat(Judged.of(format, "1,a|b|c,").words()).containsExactly("1|a|b|c|");
        assertThat(Judged.of(format, "..ip,App,os", "1,2,3").words()).containsExactly("1|2|3");
        assertThat(Judged.of(format, "os,app,ip", "3,2,1").clicks().get(0).get("IP"))
                .isEqualTo("1");
        assertThatThrownBy(() -> Judged.of(format, "app,ip,system", "2,1,3")).hasMessageContaining("does not agree");
        assertThat(Judged.of(Formats.csv("channel"), "web", "channel").words()).containsExactly("web", "channel");
        assertThat(Formats.csv().layout()).isEmpty();
        assertThat(format.layout().orElseThrow().fields()).containsExactly("ip", "app", "os");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
"big::27" > "big|27"
\\N::\\\\N > |\\N
a\\::b::c\\td > a::b|c\td
a:b::promo\\\\ > a:b|promo\\
a::goes on\\ > bad-quote
""")
    void aDatabasesExportHasEscapesAndNoQuotes(String line, String expected) {
        assertThat(Judged.of(
                                Formats.csv("x", "y")
                                        .separator("::")
                                        .withoutQuotes()
                                        .withEscapes(),
                                line)
                        .words())
                .containsExactly(expected);
    }

    @Test
    void escapesWorkInsideQuotesToo() {
        assertThat(Judged.of(Formats.csv("x", "y").withEscapes(), "\"a\\\",\"\"\",\"\\N\"", "27\\\",\\N")
                        .words())
                .containsExactly("a\",\"|N", "27\"|");
    }
}
