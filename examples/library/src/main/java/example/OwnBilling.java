package example;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.spark.SparkSink;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;

/** The report of {@code examples/billing}, made inside a Structured Streaming query of your own. */
final class OwnBilling {
    private static final String NGINX =
            "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent"
                    + " \"$http_referer\" \"$http_user_agent\" \"$http_x_forwarded_for\"";
    private static final Duration DAY = Duration.ofDays(1);
    private static final Condition CLICK = Condition.oneOf("click");

    static final Pipeline PIPELINE = Pipeline.named("billing", Formats.accessLog(NGINX))
            .time("time", ZoneId.of("Europe/Berlin"))
            .field(DerivedField.of("event", "path")
                    .take(Take.URL_PATH)
                    .mapping(Map.of("/c", "click", "/i", "impression")))
            .field(DerivedField.of("ad_id", "path").param("ad"))
            .field(DerivedField.of("uid", "path").param("uid"))
            .field(DerivedField.of("client", "http_x_forwarded_for", "ip").clientIp())
            .only("event", "click", "impression")
            .only("method", "GET")
            .only("status", Condition.atMost(BigDecimal.valueOf(399)))
            .table(Table.of("ad", "ad_id").file("ads.csv").keyedBy("id"))
            .blacklist(Blacklist.of("datacenter", "client").matching(Match.IP).file("datacenter.txt"))
            .limit(Limit.within("double-click", 1, Duration.ofSeconds(10), "uid", "ad_id")
                    .only("event", CLICK))
            .limit(Limit.budget("budget", "ad.cpc", BigDecimal.ZERO, DAY, "ad.campaign")
                    .maxFrom("ad.budget")
                    .only("event", CLICK))
            .count(Count.of("report", "ad.campaign")
                    .per(DAY)
                    .measuring(Measure.lines("impressions").only("event", Condition.oneOf("impression")))
                    .measuring(Measure.lines("gross").only("event", CLICK).taking(Outcome.COUNTED, Outcome.BLOCKED))
                    .measuring(Measure.lines("net").only("event", CLICK))
                    .measuring(Measure.sum("spend", "ad.cpc").only("event", CLICK))
                    .measuring(Measure.ratio("ctr", "net", "impressions")))
            .build();

    private OwnBilling() {}

    /**
     * Budgets take the clicks in the order of the rows, so keep that order in any operator that you put before this.
     *
     * @param lines a stream with the column {@code value}, such as Spark's text or Kafka source gives
     * @param references the folder of the list and the table
     */
    static StreamingQuery start(Dataset<Row> lines, Path references, Store.Provider store, Path checkpoint)
            throws TimeoutException {
        SparkSink sink = SparkSink.of(PIPELINE, FileLocations.in(references), store);
        return lines.writeStream()
                .option("checkpointLocation", checkpoint.toString())
                .foreachBatch(sink::countBatch)
                .start();
    }
}
