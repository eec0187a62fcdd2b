package dev.clicksieve.domain.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clicksieve.domain.Judged;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessLogTest {
    private static final String TIME = "31/Jan/2024:15:04:05 +0100";
    private static final String PREFIX = "1.2.3.4 - al ice [" + TIME + "] ";
    private static final String REST = " [" + TIME + "] \"GET / HTTP/1.1\" 200 1";

    private static String fieldsOf(String layout, String line) {
        Judged judged = Judged.of(Formats.accessLog(layout), line);
        return judged.clicks().isEmpty()
                ? judged.details().get(0)
                : judged.clicks().get(0).toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
"GET /a b HTTP/1.1" 200 19 > GET|/a b|HTTP/1.1|200|19||
"GET /" 304 - "http://r/" "say \\"hi\\" \\\\" "extra" 0.5 > GET|/||304|-|http://r/|say "hi" \\
"\\x16\\xDFM\\xC3" 400 0 - - > |\\x16\\xDFM\\xC3||400|0|-|-
"GET /caf\\xC3\\xA9\\x22\\\\x41\\q" 200 1 > GET|/café"\\x41\\q||200|1||
"" 400 0 "" "" > |||400|0||
"GET /\\\\" 200 1 > GET|/\\||200|1||
"GET /a b/cdefg" 200 1 > GET|/a b/cdefg||200|1||
""")
    void withoutALayoutALogIsCommonOrCombined(String rest, String expected) {
        Judged judged = Judged.of(Formats.accessLog(), PREFIX + rest);

        assertThat(judged.words()).containsExactly("1.2.3.4|al ice|" + TIME + "|" + expected);
        assertThat(judged.clicks().get(0).time()).isEqualTo("2024-01-31T14:04:05Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
shop.example:443 1.2.3.4 - - > 1.2.3.4
[::1]:80 2001:db8::5 - editor > 2001:db8::5
1.2.3.4:5678 - - > 1.2.3.4:5678
::1 bob frank > ::1
pool-7.example - - > pool-7.example
shop.example 1.2.3.4 - - >
1.2.3.4, 10.0.0.2 - - >
1.2.3.4,10.0.0.2 - - >
1.2.3.4 10.0.0.2 - >
1.2.3.4 - 10.0.0.2 - >
1.2.3.4 - >
access.log:1.2.3.4 - - >
Mar  5 10:00:00 web1 nginx: 1.2.3.4 - - >
2024-03-05T10:00:00Z stdout F 1.2.3.4 - - >
""")
    void withoutALayoutTheClientComesFirstOrAfterTheVirtualHost(String start, String ip) {
        Judged judged = Judged.of(Formats.accessLog(), start + REST);

        assertThat(judged.clicks())
                .map(click -> click.get("ip"))
                .isEqualTo(Stream.ofNullable(ip).toList());
        assertThat(judged.details()).allMatch(detail -> detail.matches(".*(layout|wrapper to \\w+)"));
    }

    @Test
    void brokenLinesSayWhatIsMissing() {
        String request = PREFIX + "\"GET / HTTP/1.1\" ";

        assertThat(Judged.of(
                                Formats.accessLog(),
                                "- - - - - - -",
                                PREFIX,
                                PREFIX + "GET",
                                PREFIX + "\"GET /",
                                request + "200",
                                request + "ok 1",
                                request + "200 -1",
                                request + "200 1 \"-\" \"Mozi",
                                request + "200 1 0.012 \"-\" \"Mozilla\"",
                                request + "200 1 \"Mozilla\"")
                        .details())
                .map(detail -> detail.substring(0, 12))
                .containsExactly(
                        "has no [time",
                        "has no \"requ",
                        "has no \"requ",
                        "has no \"requ",
                        "has no statu",
                        "has no statu",
                        "has no statu",
                        "is cut short",
                        "has somethin",
                        "has somethin");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$host $remote_addr [$time_local] \"$request\" $status $body_bytes_sent $http_x_forwarded_for \"$http_user_agent\"",
                "log_format main escape=default '${host} $remote_addr [$time_local] \"$request\" '\n   '$status $body_bytes_sent $http_x_forwarded_for \"$http_user_agent\"';",
                "%v %h %t \\\"%r\\\" %>s %b %{X-Forwarded-For}i \\\"%{User-agent}i\\\"",
                "LogFormat \"%V %a %t \\\"%m %U%q %H\\\" %s %B %{x-forwarded-for}i \\\"%!304{User-Agent}i\\\"\" proxied"
            })
    void aLayoutIsPastedFromNginxOrApache(String layout) {
        assertThat(fieldsOf(
                        layout,
                        "a.example 10.0.0.2 [" + TIME
                                + "] \"GET /c?ad=7 HTTP/1.1\" 200 - 1.1.1.1, 2.2.2.2 \"say \\x22hi\\\"\""))
                .isEqualTo(
                        "{host=a.example, ip=10.0.0.2, time=" + TIME
                                + ", method=GET, path=/c?ad=7, protocol=HTTP/1.1, status=200, bytes=-, http_x_forwarded_for=1.1.1.1, 2.2.2.2, agent=say \"hi\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
$upstream_response_time $host > -, 0.2 : 0.3 a > {upstream_response_time=-, 0.2 : 0.3, host=a}
$http_x_forwarded_for - $remote_user > - - - > {http_x_forwarded_for=-, user=-}
$time_local $status > 31/Jan/2024:15:04:05 +0100 200 > {time=31/Jan/2024:15:04:05 +0100, status=200}
$msec|$time_iso8601 > 1706713445.123|x > {time=1706713445.123, time_iso8601=x}
$scheme://$host$uri$is_args$args > https://a/b?c > {scheme=https, host=a, path=/b?c}
%{%F %T}t.%{msec_frac}t %O %D%% > 2024-01-31 10:00:00.250 12 7% > {time=2024-01-31 10:00:00.250, bytes_sent=12, request_time_us=7, bytes=12}
"$remote_addr" "$arg_ad" > "::1" "" > {ip=::1, arg_ad=}
$remote_addr:$remote_port $uri?$args > 2001:db8::1:5555 /c?ad=7 > {ip=2001:db8::1, remote_port=5555, path=/c?ad=7}
            %h %l %u %s > shop.example 1.2.3.4 - - 200 > has '1.2.3.4' for remote_logname
            $remote_addr - $remote_user [$status] > 1.2.3.4 - - - [200] > has '- -' for remote_user
            $remote_addr $status > 1.2.3.4, 200 > has '1.2.3.4,' for remote_addr, which is not an address
$status $body_bytes_sent > 4312 200 > has '4312' for status
$status $host > 200 a 0.25 > has 'a 0.25' for host
$status "$http_referer" > 200 "-" "Mozilla" > goes on with ' "Mozilla"'
$status "$http_referer" > 200 "cut > has no '"' after http_referer
[$status] > 200 > does not start with '['
""")
    void aLineIsReadIntoTheRightFieldsOrRejectedWithTheCause(String layout, String line, String expected) {
        assertThat(fieldsOf(layout, line)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
combined > has no variable
$status$body_bytes_sent > nothing between status and body_bytes_sent
$host ${status > at '${status'
%h %J %u > at '%J %u'
%h %{Referer > at '%{Referer'
$host "$request > a quote that is not closed
""")
    void aBrokenLayoutIsRefusedWithThePlace(String layout, String expected) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Formats.accessLog(layout))
                .withMessageContaining(expected);
    }
}
