package dev.clicksieve.storage.join;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.reading.RecordParser;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.hashes.VarInts;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a waiting line is stored. It has its own fields beside its text, as its file's header may be gone by the time that
 * it goes on. One thread uses an object.
 */
final class WaitingCodec {
    private final Set<String> ownFields;
    private final long rules;
    private final Map<Layout, RecordParser> parsers = new HashMap<>();

    /** @param isStray whether the line has waited under other joins, so that it has no pairings and no keys */
    record Read(WaitingLine line, boolean isStray) {}

    WaitingCodec(Pipeline pipeline) {
        this.ownFields = pipeline.needs().ownFields();
        this.rules = Hashing.komihash5_0().hashCharsToLong(Definitions.ofJoins(pipeline));
    }

    byte[] write(WaitingLine waiting) {
        HeldLine line = waiting.line();
        HeldLine.Parsed parsed = line.parsed() != null ? line.parsed() : parse(line);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        VarInts.write(out, rules, waiting.readAt(), waiting.waitsFrom(), line.offset(), line.millis(), line.id());
        writeTexts(
                out,
                Stream.of(line.log().input(), line.log().origin(), line.log().identity()));
        VarInts.writeBytes(out, line.text());
        VarInts.write(out, parsed.ignoresCase() ? 1 : 0, parsed.values().size());
        parsed.values().forEach((name, value) -> writeTexts(out, Stream.of(name, value)));
        writeKey(out, line.key());
        VarInts.write(out, line.pairings().size());
        for (Pairing pairing : line.pairings()) {
            writeTexts(out, Stream.of(pairing.kind().name()));
            VarInts.write(out, pairing.delayMillis());
            writeTexts(out, Stream.of(pairing.fields()));
        }
        for (HeldLine.LaterKey later : line.laterKeys()) {
            VarInts.write(out, later.join());
            writeKey(out, later.key());
        }
        return out.toByteArray();
    }

    Read read(long number, byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        boolean isStray = VarInts.read(in) != rules;
        long readAt = VarInts.read(in);
        long waitsFrom = VarInts.read(in);
        long offset = VarInts.read(in);
        long millis = VarInts.read(in);
        long id = VarInts.read(in);
        HeldLine.Log log = new HeldLine.Log(textIn(in), textIn(in), textIn(in), null);
        byte[] text = VarInts.readBytes(in);
        HeldLine.Parsed parsed = parsedIn(in);
        HashedKey key = isStray ? HeldLine.NO_KEY : keyIn(in);
        List<Pairing> pairings = new ArrayList<>();
        for (long left = isStray ? 0 : VarInts.read(in); left > 0; left--) {
            pairings.add(new Pairing(Pairing.Kind.valueOf(textIn(in)), VarInts.read(in), textIn(in)));
        }
        List<HeldLine.LaterKey> laterKeys = new ArrayList<>();
        while (!isStray && in.hasRemaining()) {
            laterKeys.add(new HeldLine.LaterKey((int) VarInts.read(in), keyIn(in)));
        }
        HeldLine line = new HeldLine(log, offset, millis, id, text, parsed, pairings, key, laterKeys);
        return new Read(new WaitingLine(number, line, readAt, waitsFrom), isStray);
    }

    /** The line has been parsed before, so it is a record. */
    private HeldLine.Parsed parse(HeldLine line) {
        Layout layout = requireNonNull(line.log().layout());
        RecordParser parser = parsers.computeIfAbsent(layout, unused -> new RecordParser(layout, ownFields));
        return new HeldLine.Parsed(
                parser.parse(Values.text(line.text())).orElseThrow().get().shown(),
                !layout.fields().isEmpty());
    }

    private static HeldLine.Parsed parsedIn(ByteBuffer in) {
        boolean ignoresCase = VarInts.read(in) == 1;
        Map<String, String> values = new LinkedHashMap<>();
        for (long left = VarInts.read(in); left > 0; left--) {
            values.put(textIn(in).intern(), textIn(in));
        }
        return new HeldLine.Parsed(values, ignoresCase);
    }

    private static void writeKey(ByteArrayOutputStream out, HashedKey key) {
        VarInts.write(out, key.shard(), key.high(), key.low());
    }

    private static HashedKey keyIn(ByteBuffer in) {
        return new HashedKey((int) VarInts.read(in), VarInts.read(in), VarInts.read(in));
    }

    private static void writeTexts(ByteArrayOutputStream out, Stream<String> texts) {
        texts.forEach(text -> VarInts.writeBytes(out, Values.of(text)));
    }

    private static String textIn(ByteBuffer in) {
        return Values.text(VarInts.readBytes(in));
    }
}
