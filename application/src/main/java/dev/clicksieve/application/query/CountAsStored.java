package dev.clicksieve.application.query;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.time.Windowing;
import java.time.ZoneId;
import java.util.List;

/**
 * What the stored rows of a count are made of. That is the pipeline's own count, unless the pipeline has been edited
 * since.
 *
 * @param zone the pipeline's zone when the windows were stored
 * @param changes says in words what the pipeline has changed in the count's meaning
 */
public record CountAsStored(Count count, ZoneId zone, List<String> changes) {
    public Windowing windowing() {
        return count.windowing(zone);
    }
}
