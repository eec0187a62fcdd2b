package dev.clicksieve.application.books;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** How numbers, text and keys are written in a store. */
public final class Values {
    private Values() {}

    public static byte[] of(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }

    public static byte[] of(String text) {
        return text.getBytes(UTF_8);
    }

    /** An absent value is zero. */
    public static long number(byte[] value) {
        try {
            return value.length == 0 ? 0 : Long.parseLong(new String(value, ISO_8859_1));
        } catch (NumberFormatException e) {
            throw new Refusal(
                    "the store holds " + SafeText.quoted(text(value))
                            + " where a number belongs; another program has written to it",
                    e);
        }
    }

    public static BigDecimal decimal(byte[] value) {
        return value.length == 0 ? BigDecimal.ZERO : new BigDecimal(text(value));
    }

    public static String text(byte[] value) {
        return new String(value, UTF_8);
    }

    /** One field, or empty text. */
    public static String read(Store store, String hash, String field) {
        return text(store.get(List.of(new Store.Fields(hash, List.of(of(field)))))
                .get(0)
                .get(0));
    }

    /** A member that every stored object of its kind has. */
    public static String member(Map<String, String> object, String name) {
        return requireNonNull(object.get(name), name);
    }

    public static long numberIn(Map<String, String> object, String name) {
        return Long.parseLong(object.getOrDefault(name, "0"));
    }

    /** A count's key as any client can read it: the value itself for one field, else a JSON array. */
    public static byte[] field(Count count, byte[] key) {
        return count.by().size() == 1
                ? key
                : of(Json.write(Key.split(key, count.by().size())));
    }

    public static List<String> key(Count count, String field) {
        return count.by().size() == 1 ? List.of(field) : Json.readArray(field);
    }

    /** For versions, owners and commits: counters would repeat after a store has lost data. */
    public static String randomId() {
        return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
    }
}
