package example;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.spark.SparkSieve;
import dev.clicksieve.adapters.spark.SparkSink;
import dev.clicksieve.domain.click.Click;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** A DStream job with its own source, checkpoint and operators, and Clicksieve's stages in between. */
@SuppressWarnings("deprecation") // DStreams
final class OwnDStream {
    private OwnDStream() {}

    static JavaStreamingContext create(Path folder) {
        String checkpoint = folder.resolve("checkpoint").toString();
        return JavaStreamingContext.getOrCreate(checkpoint, () -> {
            var streaming = new JavaStreamingContext(new SparkConf().setAppName("ads"), Durations.milliseconds(500));
            streaming.checkpoint(checkpoint);
            JavaDStream<String> lines =
                    streaming.textFileStream(folder.resolve("logs").toString());

            JavaDStream<Click> clicks =
                    SparkSieve.of(Rules.PIPELINE, FileLocations.in(folder)).clicks(lines);
            JavaDStream<Click> paid =
                    clicks.filter(click -> !click.get("channel").equals("organic"));
            SparkSink.of(Rules.PIPELINE, FileLocations.in(folder), Rules.store(folder))
                    .countClicks(paid);
            return streaming;
        });
    }
}
