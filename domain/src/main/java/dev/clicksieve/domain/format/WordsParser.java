package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Bytes;
import java.util.List;
import java.util.stream.IntStream;

/** Reads fields that are separated by runs of white space. */
final class WordsParser implements Layout.Parser {
    private final HeaderLine header;
    private final int[] wordOfColumn;
    private final int[] starts;
    private final int[] ends;

    WordsParser(List<String> fields, List<String> wanted) {
        header = new HeaderLine(fields);
        wordOfColumn = Formats.positions(fields, wanted);
        starts = new int[fields.size()];
        ends = new int[fields.size()];
    }

    @Override
    public void parse(byte[] text, int from, int to, Layout.Values out) {
        int at = from;
        for (int word = 0; word < starts.length; word++) {
            starts[word] = Bytes.trimStart(text, at, to);
            if (starts[word] == to) {
                out.reject(Reason.TOO_FEW_FIELDS, "has " + word + " of " + starts.length + " fields");
                return;
            }
            at = word == starts.length - 1 ? Bytes.trimEnd(text, at, to) : wordEnd(text, starts[word], to);
            ends[word] = at;
        }
        if (header.mayStartWith(text, starts[0], ends[0]) && header.is(words(text))) {
            out.ignore();
            return;
        }
        for (int column = 0; column < wordOfColumn.length; column++) {
            out.set(column, starts[wordOfColumn[column]], ends[wordOfColumn[column]]);
        }
    }

    private static int wordEnd(byte[] text, int from, int to) {
        int at = from;
        while (at < to && !Bytes.isSpace(text[at])) {
            at++;
        }
        return at;
    }

    private List<String> words(byte[] text) {
        return IntStream.range(0, starts.length)
                .mapToObj(word -> Bytes.string(text, starts[word], ends[word]))
                .toList();
    }
}
