package dev.clicksieve.domain.click;

import dev.clicksieve.domain.text.DecimalMark;
import java.time.ZoneId;

/** How a pipeline reads and writes the values of its fields. */
public interface FieldFormats {
    /** The zone whose clocks the windows follow. */
    ZoneId zone();

    DecimalMark decimalMarkOf(String field);

    String shown(Fields click, String field);

    /** The value as a sum takes it. */
    String summed(Fields click, String field);
}
