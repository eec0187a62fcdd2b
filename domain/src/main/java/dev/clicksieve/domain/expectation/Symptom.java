package dev.clicksieve.domain.expectation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Ids;
import dev.clicksieve.domain.time.ZoneNames;

/** Something that a value shows by itself, and that nearly no good value has. */
public enum Symptom {
    PLACEHOLDER,

    /** A minus before anything else. */
    MINUS,

    /** It takes long to tell, so it is for a field with few distinct values. */
    UNKNOWN_ZONE;

    /** The value is a range of UTF-8. */
    public boolean isIn(byte[] text, int from, int to) {
        return switch (this) {
            case PLACEHOLDER -> Ids.isPlaceholder(text, from, to);
            case MINUS -> to - from > 1 && text[from] == '-';
            case UNKNOWN_ZONE -> ZoneNames.isUnknown(new String(text, from, to - from, UTF_8));
        };
    }
}
