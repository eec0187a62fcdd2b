package dev.clicksieve.domain.format;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Case;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a container runtime or a syslog daemon puts around each line of a log. */
@Api
public enum Wrapper {
    /** Docker's json-file driver: {@code {"log":"TEXT\n","stream":"stdout","time":"…"}}. */
    DOCKER("a line of Docker's json-file driver"),
    /** A container log of Kubernetes: {@code TIME stdout F TEXT}. */
    CRI("a Kubernetes container log line"),
    /** A message of RFC 3164 or RFC 5424, with or without its {@code <PRI>}. */
    SYSLOG("a syslog message");

    private static final String ISO_TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:[\\d.:Z+-]++";

    /** The groups are the stream, and P for a piece that the next line goes on with or F for the end of a line. */
    private static final Pattern CRI_HEADER = Pattern.compile(ISO_TIME + " (stdout|stderr) ([PF])(?::\\S*+)?(?: |$)");

    private static final String STRUCTURED_DATA = "(?:-|(?:\\[(?:[^\\]\"]++|\"(?:[^\"\\\\]++|\\\\.)*+\")*+])++)";
    private static final String RFC_5424_HEADER =
            "1 (?:-|" + ISO_TIME + ")(?: \\S++){4} " + STRUCTURED_DATA + "(?: \uFEFF?|$)";

    /**
     * Daemons write an ISO time in their files, and some senders leave the host out. A tag's colon needs a space after
     * it, because an IPv6 address has colons too.
     */
    private static final String RFC_3164_HEADER =
            "(?:[A-Z][a-z]{2} [ \\d]?\\d (?:\\d{4} )?\\d\\d:\\d\\d:\\d\\d(?:\\.\\d++)?|" + ISO_TIME + ") "
                    + "(?:\\S++(?<!:) )?[^\\s:\\[]++(?:\\[[^\\s\\]]*+]: ?|:(?: |$|(?=\\{)))";

    private static final Pattern SYSLOG_HEADER =
            Pattern.compile("(?:<\\d{1,3}> ?)?(?:" + RFC_5424_HEADER + "|" + RFC_3164_HEADER + ")");

    private static final Pattern LINE_END = Pattern.compile("\r?\n");

    /** The group is the text of a line of Docker, as it is escaped. */
    private static final Pattern DOCKER_TEXT =
            Pattern.compile("\"log\" *+: *+\"((?:[^\"\\\\]++|\\\\.)*+)\"", Pattern.DOTALL);

    private static final Pattern DOCKER_STDERR = Pattern.compile("\"stream\" *+: *+\"stderr\"");

    private final String description;

    /**
     * What one wrapped line holds.
     *
     * @param goesOn whether the text is a piece that a later line continues
     */
    record Content(String text, boolean goesOn) {}

    /**
     * Where the text lies in a runtime's line, as it is written there.
     *
     * @param stream such as {@code stdout}; a line of another stream may stand between the pieces of a split line
     * @param goesOn whether the stream's next line continues the text
     */
    record Piece(int from, int to, String stream, boolean goesOn) {
        /** Returns the piece's line with this text before its own. An empty piece of CRI may lack its leading space. */
        String prepend(CharSequence text, String line) {
            boolean lacksSpace = line.charAt(from - 1) != ' ' && line.charAt(from - 1) != '"';
            return line.substring(0, from) + (lacksSpace ? " " : "") + text + line.substring(from);
        }
    }

    Wrapper(String description) {
        this.description = description;
    }

    /** The name that a pipeline file uses. */
    public String label() {
        return Case.fold(name());
    }

    /** Says which wrapper to set, if the line has one. */
    public static Optional<String> adviceFor(String line) {
        return Stream.of(values())
                .filter(wrapper -> wrapper.unwrap(line)
                        .filter(content -> wrapper != DOCKER || !content.goesOn())
                        .isPresent())
                .findFirst()
                .map(wrapper -> "is " + wrapper.description + "; set the format's wrapper to " + wrapper.label());
    }

    /** The number of words that stand before a wrapped record, or 0 if the line has no wrapper. */
    public static int wordsBeforeTheRecord(String line) {
        if (adviceFor(line).isEmpty()) {
            return 0;
        } else if (DOCKER.unwrap(line).isPresent()) {
            return Integer.MAX_VALUE;
        }
        String record =
                CRI.unwrap(line).or(() -> SYSLOG.unwrap(line)).orElseThrow().text();
        return line.substring(0, line.length() - record.length()).strip().split("\\s+", -1).length;
    }

    /**
     * Replaces the advice of a rejection, which follows its semicolon, if the line has a wrapper that its layout does
     * not expect.
     */
    public static Rejection explain(Rejection rejection, Layout layout, String line) {
        Optional<String> advice = layout instanceof WrappedLayout ? Optional.empty() : adviceFor(line);
        return advice.map(words ->
                        new Rejection(rejection.reason(), rejection.detail().split(";", 2)[0] + ", and " + words))
                .orElse(rejection);
    }

    Rejection rejectionOf(String line) {
        return new Rejection(
                Reason.MALFORMED, adviceFor(line).orElse("is not " + description + "; check the format's wrapper"));
    }

    boolean splitsLongLines() {
        return this != SYSLOG;
    }

    /** Returns nothing if the line does not have this wrapper. */
    Optional<Content> unwrap(String line) {
        if (this == DOCKER) {
            return unwrapDocker(line);
        }
        Matcher header = headerIn(line);
        if (!header.lookingAt()) {
            return Optional.empty();
        }
        return Optional.of(new Content(
                line.substring(header.end()), this == CRI && header.group(2).equals("P")));
    }

    /**
     * The length holds for other lines only if no more than the text's first character has decided it. So the header is
     * matched again before another character, and neither match may have looked as far as the end of its input.
     */
    OptionalInt lengthOfHeader(String line) {
        Matcher header = headerIn(line);
        boolean isWhole =
                header.lookingAt() && (this == SYSLOG || header.group(2).equals("F"));
        if (!isWhole || line.charAt(header.end() - 1) != ' ') {
            return OptionalInt.empty();
        }
        Matcher again = headerIn(header.group() + "x");
        return again.lookingAt() && again.end() == header.end() && !again.hitEnd() && !header.hitEnd()
                ? OptionalInt.of(header.end())
                : OptionalInt.empty();
    }

    private Matcher headerIn(String line) {
        return (this == CRI ? CRI_HEADER : SYSLOG_HEADER).matcher(line);
    }

    /** Finds the text in a line of Docker or CRI without decoding it. */
    Optional<Piece> pieceIn(String line) {
        int end = line.endsWith("\r") ? line.length() - 1 : line.length();
        Matcher found = (this == CRI ? CRI_HEADER : DOCKER_TEXT).matcher(line).region(0, end);
        if (this == CRI) {
            return found.lookingAt()
                    ? Optional.of(new Piece(
                            found.end(), end, found.group(1), found.group(2).equals("P")))
                    : Optional.empty();
        }
        if (!line.startsWith("{") || !line.startsWith("}", end - 1) || !found.find()) {
            return Optional.empty();
        }
        String stream = DOCKER_STDERR.matcher(line).find() ? "stderr" : "stdout";
        return Optional.of(new Piece(found.start(1), found.end(1), stream, !endsWithLineFeed(found.group(1))));
    }

    /** Whether the last character of a JSON string is a line feed, and not an {@code n} after an escaped backslash. */
    private static boolean endsWithLineFeed(String escaped) {
        int backslashes = 0;
        while (escaped.startsWith("\\", escaped.length() - 2 - backslashes)) {
            backslashes++;
        }
        return escaped.endsWith("n") && backslashes % 2 == 1;
    }

    /** Docker ends the text with its line end, unless the line goes on. */
    private static Optional<Content> unwrapDocker(String line) {
        Map<String, String> members = line.contains("\"log\"") ? JsonSyntax.membersOf(line, Set.of("log")) : Map.of();
        return Optional.ofNullable(members.get("log"))
                .filter(log -> log.indexOf('\n') < 0 || log.indexOf('\n') == log.length() - 1)
                .map(log -> new Content(LINE_END.matcher(log).replaceFirst(""), !log.endsWith("\n")));
    }
}
