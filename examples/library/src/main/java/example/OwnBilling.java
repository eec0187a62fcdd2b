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
import dev.clicksieve.domain.time.Windows;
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
    private static final Condition IMPRESSION = Condition.oneOf("impression");

    static final Pipeline PIPELINE = Pipeline.named("billing", Formats.accessLog(NGINX))
            .time("time", ZoneId.of("Europe/Berlin"))
            .field(DerivedField.of("event", "path")
                    .take(Take.URL_PATH)
                    .mapping(Map.of("/c", "click", "/i", "impression")))
            .field(DerivedField.of("ad_id", "path").param("ad"))
            .field(DerivedField.of("uid", "path").param("uid"))
            .field(DerivedField.of("client", "http_x_forwarded_for", "ip").clientIp())
            .field(DerivedField.of("click_cost", "ad.cpc").only("event", CLICK))
            .field(DerivedField.of("view_cost", "ad.cpm")
                    .times(new BigDecimal("0.001"))
                    .only("event", IMPRESSION))
            .field(DerivedField.of("cost", "click_cost", "view_cost"))
            .only("event", "click", "impression")
            .only("method", "GET")
            .only("status", Condition.atMost(BigDecimal.valueOf(399)))
            .table(Table.of("ad", "ad_id").file("ads.csv").keyedBy("id").validFrom("since"))
            .table(Table.of("account", "ad.advertiser").file("accounts.csv").keyedBy("id"))
            .blacklist(Blacklist.of("datacenter", "client").matching(Match.IP).file("datacenter.txt"))
            .limit(Limit.within("double-click", 1, Duration.ofSeconds(10), "uid", "ad_id")
                    .only("event", CLICK))
            .limit(Limit.budget("budget", "cost", BigDecimal.ZERO, DAY, "ad.campaign")
                    .maxFrom("ad.budget")
                    .zoneFrom("account.zone"))
            .limit(Limit.budget("total", "cost", BigDecimal.ZERO, Windows.EVER, "ad.campaign")
                    .maxFrom("ad.total"))
            .count(Count.of("report", "ad.campaign")
                    .per(DAY)
                    .zoneFrom("account.zone")
                    .measuring(Measure.lines("impressions").only("event", IMPRESSION))
                    .measuring(Measure.lines("gross").only("event", CLICK).taking(Outcome.COUNTED, Outcome.BLOCKED))
                    .measuring(Measure.lines("net").only("event", CLICK))
                    .measuring(Measure.sum("spend", "cost"))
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
