package dev.clicksieve.adapters.spark;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.spark.lines.ClickRows;
import dev.clicksieve.adapters.spark.lines.PartitionLines;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns your own lines into clean, enriched clicks: parse, {@code only}, blacklists and tables. Lists and tables are
 * reloaded when they change and broadcast for you, also after recovery from a checkpoint, and each batch sees one whole
 * version. It keeps no state and no ledger; {@link SparkSink} does.
 */
@Api
public final class SparkSieve implements Serializable, AutoCloseable {
    /** The timestamp column that a {@code Dataset} of clicks has beside the fields. */
    public static final String TIME_COLUMN = "_time";

    private final JobSpec spec;
    private transient @Nullable RunStore state;
    private transient @Nullable CurrentReferences<DistributedReference> references;

    private SparkSieve(JobSpec spec) {
        this.spec = spec;
    }

    /** Makes a sieve for a pipeline whose lists and tables are values, files or your own code. */
    public static SparkSieve of(Pipeline pipeline, ReferenceFiles files) {
        Stream<Origin> origins = Stream.concat(
                pipeline.blacklists().stream().map(Blacklist::origin),
                pipeline.tables().stream().map(Table::origin));
        if (origins.anyMatch(Origin.Stored.class::isInstance)) {
            throw new Refusal("a list or table is kept in the store, so the sieve must be given one");
        }
        return of(pipeline, files, MemoryStore::new);
    }

    /** Makes a sieve for a pipeline that also has lists or tables in a store. The store is only read. */
    public static SparkSieve of(Pipeline pipeline, ReferenceFiles files, Store.Provider store) {
        if (!pipeline.keyedRules().isEmpty()) {
            String rules = pipeline.limits().isEmpty() ? "joins" : "limits";
            throw new Refusal(
                    rules + " keep state, which only a SparkSink commits; give it a pipeline with the " + rules);
        }
        return new SparkSieve(new JobSpec(pipeline.withCounts(List.of()), store, files));
    }

    /** Adds a {@code transform} to your stream. */
    public JavaDStream<Click> clicks(JavaDStream<String> lines) {
        var unused = screening(lines.context().sparkContext());
        return lines.transform((JavaRDD<String> batch) -> clicks(batch));
    }

    public JavaRDD<Click> clicks(JavaRDD<String> lines) {
        Screening screening = screening(lines.context());
        return PartitionLines.of(lines, spec.pipeline().headlessLayout()).mapPartitions(screening::clicks);
    }

    /**
     * Takes a batch or a streaming {@code Dataset}. Its lines are the column {@code value}; if it has none, each row is
     * read as a JSON object. The result has a text column for each field, and {@link #TIME_COLUMN}.
     */
    public Dataset<Row> clicks(Dataset<Row> rows) {
        SparkContext spark = rows.sparkSession().sparkContext();
        List<String> fields = fields(screening(spark));
        Supplier<Screening> current = new Current(() -> screening(spark));
        MapPartitionsFunction<byte[], Row> sieve =
                some -> ClickRows.of(current.get().clicks(some), fields);
        Dataset<byte[]> lines = PartitionLines.of(rows, spec.pipeline().headlessLayout());
        return ClickRows.withColumns(lines.mapPartitions(sieve, ClickRows.encoder()), fields, TIME_COLUMN);
    }

    /** Closes the connection to the store. Spark frees the broadcasts once no RDD refers to them. */
    @Override
    public synchronized void close() {
        if (state != null) {
            state.close();
        }
    }

    /** Old broadcasts are not destroyed, because a window of the user's may have to compute an old batch again. */
    private synchronized Screening screening(SparkContext spark) {
        if (references == null) {
            state = RunStore.open(spec.job());
            references = CurrentReferences.of(
                    spec.job(),
                    state,
                    new SparkBroadcaster(JavaSparkContext.fromSparkContext(spark), Strategy.BROADCAST, false));
        }
        Map<String, DistributedReference.Broadcasted> broadcasts = new HashMap<>();
        references.refresh().forEach((key, handle) -> broadcasts.put(key, (DistributedReference.Broadcasted) handle));
        return new Screening(spec.pipeline(), broadcasts, Instant.now());
    }

    private List<String> fields(Screening screening) {
        Pipeline pipeline = spec.pipeline();
        List<String> fields = new ArrayList<>(pipeline.headlessLayout().namedFields());
        if (fields.isEmpty()) {
            throw new Refusal(
                    "a Dataset needs its columns in advance, so name them: Formats.json(\"user\", \"channel\")");
        }

        pipeline.derived().stream()
                .map(DerivedField::name)
                .filter(name -> !fields.contains(name))
                .forEach(fields::add);
        for (Table table : pipeline.tables()) {
            Table.columnsOf(requireNonNull(screening.references().get(table.referenceKey()))
                            .content())
                    .forEach(column -> fields.add(table.fieldOf(column)));
        }
        return fields;
    }

    /**
     * A streaming query's function is fixed when the query starts, but is serialized again for each batch. When this
     * supplier is serialized, it is replaced with the lists and tables that are current at that moment.
     */
    private record Current(Supplier<Screening> onDriver) implements Supplier<Screening>, Serializable {
        @Override
        public Screening get() {
            return onDriver.get();
        }

        Object writeReplace() {
            return new Sent(get());
        }
    }

    private record Sent(Screening get) implements Supplier<Screening>, Serializable {}
}
