package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Reads one JSON object a line. Numbers keep their spelling, and an array or object as a value is its JSON text. */
final class JsonLineParser implements Layout.Parser {
    private static final int MAX_DEPTH = 64;
    /** An object under a longer path is shown as text, as each of its members would repeat the path. */
    private static final int LONGEST_PREFIX = 200;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(LineSink.MAX_LINE_BYTES)
                    .maxNameLength(LineSink.MAX_LINE_BYTES)
                    .build())
            .build();

    /** What is wanted of an object's member: its value for a column, or members of its own, or both. */
    private static final class Member {
        final List<Integer> columns = new ArrayList<>();
        final Map<String, Member> members = new HashMap<>();

        /** Each dot may be a step into an object or part of a key. */
        void want(String path, int wantedFor) {
            members.computeIfAbsent(path, unused -> new Member()).columns.add(wantedFor);
            for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
                members.computeIfAbsent(path.substring(0, dot), unused -> new Member())
                        .want(path.substring(dot + 1), wantedFor);
            }
        }
    }

    private final Member root = new Member();

    private final FlatJson flat;

    private JsonLineParser(List<String> wanted) {
        flat = new FlatJson(wanted);
        for (int column = 0; column < wanted.size(); column++) {
            root.want(wanted.get(column), column);
        }
    }

    @Override
    public void parse(byte[] text, int from, int to, Layout.Values out) {
        if (!flat.parse(text, from, to, out)) {
            parseInFull(text, from, to, out);
        }
    }

    private void parseInFull(byte[] text, int from, int to, Layout.Values out) {
        try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), text, from, to - from)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                out.reject(Reason.BAD_JSON, "is not a JSON object");
                return;
            }
            readObject(in, root, from, out);
            if (in.nextToken() != null) {
                out.reject(Reason.BAD_JSON, "has more after the object");
            }
        } catch (StreamConstraintsException e) {
            out.reject(Reason.TOO_DEEP, "is nested more than " + MAX_DEPTH + " deep");
        } catch (JacksonException e) {
            out.reject(Reason.BAD_JSON, SafeText.excerpt(e.getOriginalMessage(), 120));
        }
    }

    private static void readObject(JsonParser in, Member object, int lineStart, Layout.Values out) {
        for (String name = in.nextName(); name != null; name = in.nextName()) {
            JsonToken token = in.nextToken();
            Member member = object.members.get(name);
            if (member == null) {
                in.skipChildren();
            } else if (token.isStructStart()) {
                int start = lineStart + (int) in.currentTokenLocation().getByteOffset();
                if (token == JsonToken.START_OBJECT) {
                    readObject(in, member, lineStart, out);
                } else {
                    in.skipChildren();
                }
                int end = lineStart + (int) in.currentTokenLocation().getByteOffset() + 1;
                member.columns.forEach(column -> out.set(column, start, end));
            } else {
                byte[] value = scalar(in).getBytes(UTF_8);
                for (int column : member.columns) {
                    out.copy(column, value, 0, value.length);
                }
            }
        }
    }

    private static String scalar(JsonParser in) {
        return in.currentToken() == JsonToken.VALUE_NULL ? "" : in.getString();
    }

    private static void flatten(JsonParser in, byte[] text, String prefix, Map<String, String> fields) {
        for (String name = in.nextName(); name != null; name = in.nextName()) {
            JsonToken token = in.nextToken();
            if (token == JsonToken.START_OBJECT && prefix.length() + name.length() < LONGEST_PREFIX) {
                flatten(in, text, prefix + name + ".", fields);
            } else if (token.isStructStart()) {
                int start = (int) in.currentTokenLocation().getByteOffset();
                int last = (int) in.skipChildren().currentTokenLocation().getByteOffset();
                fields.put(prefix + name, Bytes.string(text, start, last + 1));
            } else {
                fields.put(prefix + name, FieldValues.normalize(scalar(in)));
            }
        }
    }

    static final class Grammar implements Fixed.Grammar {
        @Override
        public Layout.Parser parser(List<String> fields, List<String> wanted) {
            return new JsonLineParser(
                    fields.isEmpty()
                            ? wanted
                            : Arrays.stream(Formats.positions(fields, wanted))
                                    .mapToObj(fields::get)
                                    .toList());
        }

        /** The message is one record if the object that it starts with goes on past its first line. */
        @Override
        public boolean isOneRecord(byte[] message) {
            int firstLineEnd = Bytes.find(message, Bytes.trimStart(message, 0, message.length), message.length, '\n');
            // Only the structure matters here, and Latin-1 gives one character for each byte in any encoding.
            try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), new String(message, ISO_8859_1))) {
                boolean isObject = in.nextToken() == JsonToken.START_OBJECT;
                while (isObject && !in.streamReadContext().inRoot() && in.nextToken() != null) {
                    if (in.currentTokenLocation().getCharOffset() > firstLineEnd) {
                        return true;
                    }
                }
                return false;
            } catch (JacksonException brokenWithinItsFirstLine) {
                return false;
            }
        }

        @Override
        public Map<String, String> ownFields(String line) {
            Map<String, String> fields = new LinkedHashMap<>();
            byte[] text = line.getBytes(UTF_8);
            try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), text)) {
                in.nextToken();
                flatten(in, text, "", fields);
            }
            return fields;
        }
    }
}
