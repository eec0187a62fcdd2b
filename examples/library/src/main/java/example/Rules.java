package example;

import dev.clicksieve.adapters.sqlite.SqliteFile;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import java.nio.file.Path;

/** What both jobs do to a line, and where they keep the counts. */
final class Rules {
    static final Pipeline PIPELINE = Pipeline.named("ads", Formats.csv("user", "event", "channel"))
            .only("event", "click")
            .blacklist(Blacklist.of("bots", "user").file("bots.txt"))
            .count(Count.of("channels", "channel"))
            .build();

    private Rules() {}

    static Store.Provider store(Path folder) {
        return new SqliteFile(folder.resolve("counts.sqlite").toString());
    }
}
