package dev.clicksieve.domain.time;

import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Try;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the zone that a field's value names: an id in any letter case, or an offset that some place on earth has. */
public final class ZoneNames {
    /** No clock is further ahead than this, or further behind than {@link #WESTMOST}. */
    static final ZoneOffset EASTMOST = ZoneOffset.ofHours(14);

    static final ZoneOffset WESTMOST = ZoneOffset.ofHours(-12);

    public static final String EXAMPLES = "such as America/Los_Angeles or +05:30";

    private static final Map<String, String> IDS =
            ZoneId.getAvailableZoneIds().stream().collect(Collectors.toMap(Case::fold, id -> id));

    private ZoneNames() {}

    public static Optional<ZoneId> read(String value) {
        String id = IDS.getOrDefault(Case.fold(value).replace(' ', '_'), value.toUpperCase(Locale.ROOT));
        return Try.of(() -> ZoneId.of(id)).filter(ZoneNames::isOnEarth).toJavaOptional();
    }

    /** Whether a value is neither a zone nor left empty. */
    public static boolean isUnknown(String value) {
        return !FieldValues.isMissing(value) && read(value).isEmpty();
    }

    private static boolean isOnEarth(ZoneId zone) {
        return !(zone.normalized() instanceof ZoneOffset offset)
                || (offset.getTotalSeconds() <= EASTMOST.getTotalSeconds()
                        && offset.getTotalSeconds() >= WESTMOST.getTotalSeconds());
    }
}
