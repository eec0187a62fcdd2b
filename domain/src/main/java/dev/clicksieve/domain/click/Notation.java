package dev.clicksieve.domain.click;

import dev.clicksieve.domain.text.Numbers;
import java.time.ZoneId;

/** How a pipeline reads and writes the values of its fields. */
public interface Notation {
    /** The zone whose clocks the windows follow. */
    ZoneId zone();

    Numbers numbersOf(String field);

    String shown(Fields click, String field);
}
