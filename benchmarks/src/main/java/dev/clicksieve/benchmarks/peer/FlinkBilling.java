package dev.clicksieve.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.count.Sketch;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * The billing job on Flink, written for speed. Lines are cut by {@code indexOf} and not validated, money is whole
 * cents, and each task adds its lines up by hand. Only the clicks that pass the list are shuffled.
 */
final class FlinkBilling {
    private FlinkBilling() {}

    /** A request, as a type that Flink serializes field by field. */
    public static final class Request implements Cloneable {
        public String user = "";
        public String ad = "";
        public String campaign = "";
        public String country = "";
        public String rule = "";
        public String impression = "";
        public boolean isClick;
        public boolean isPurchase;
        public long second;
        public long day;
        public long price;
        public long budget;

        /** Flink reuses the objects that it hands over, so state has to keep copies. */
        Request copy() throws CloneNotSupportedException {
            return (Request) clone();
        }
    }

    static Duration run(Environment environment, String stateBackend) throws Exception {
        DataStream<Request> requests = FlinkJobs.lines(stateBackend).flatMap(new Parser(environment, false));
        requests.filter(request -> !request.isClick || !request.rule.isEmpty())
                .transform("report", Types.STRING, new Report(environment));
        return FlinkJobs.timed(
                billed(requests.filter(request -> request.isClick && request.rule.isEmpty()), environment));
    }

    /** Takes clicks through the limits, and into the report. */
    static DataStream<String> billed(DataStream<Request> clicks, Environment environment) {
        return clicks.keyBy(click -> click.user + "," + click.ad, Types.STRING)
                .flatMap(new DoubleClicks())
                .keyBy(click -> click.campaign + "," + click.day, Types.STRING)
                .flatMap(new Budgets())
                .transform("report", Types.STRING, new Report(environment));
    }

    static final class Parser extends RichFlatMapFunction<String, Request> {
        private final Environment environment;
        private final boolean isForJoins;
        private transient @Nullable RequestParser parser;

        Parser(Environment environment, boolean isForJoins) {
            this.isForJoins = isForJoins;
            this.environment = environment;
        }

        @Override
        public void open(OpenContext context) throws IOException {
            parser = new RequestParser(environment.trackerFormat(), BillingTables.of(environment), isForJoins);
            FlinkJobs.READY.set(System.currentTimeMillis());
        }

        @Override
        public void flatMap(String text, Collector<Request> out) {
            Request request = requireNonNull(parser).parse(text);
            if (request != null) {
                out.collect(request);
            }
        }
    }

    /** It keeps the times of all passed clicks, because the files are read in any order. */
    static final class DoubleClicks extends RichFlatMapFunction<Request, Request> {
        private transient @Nullable ValueState<long[]> passed;

        @Override
        public void open(OpenContext context) {
            passed = getRuntimeContext().getState(new ValueStateDescriptor<>("passed", long[].class));
        }

        @Override
        public void flatMap(Request click, Collector<Request> out) throws IOException {
            long[] seconds = Objects.requireNonNullElse(requireNonNull(passed).value(), new long[0]);
            for (long second : seconds) {
                click.rule = Math.abs(second - click.second) < 10 ? "double-click" : click.rule;
            }
            if (click.rule.isEmpty()) {
                long[] more = Arrays.copyOf(seconds, seconds.length + 1);
                more[seconds.length] = click.second;
                passed.update(more);
            }
            out.collect(click);
        }
    }

    static final class Budgets extends RichFlatMapFunction<Request, Request> {
        private transient @Nullable ValueState<Long> spent;

        @Override
        public void open(OpenContext context) {
            spent = getRuntimeContext().getState(new ValueStateDescriptor<>("spent", Types.LONG));
        }

        @Override
        public void flatMap(Request click, Collector<Request> out) throws IOException {
            long after = Objects.requireNonNullElse(requireNonNull(spent).value(), 0L) + click.price;
            if (click.rule.isEmpty() && after <= click.budget) {
                spent.update(after);
            } else if (click.rule.isEmpty()) {
                click.rule = "budget";
            }
            out.collect(click);
        }
    }

    /** Adds the requests up, and writes them at the end. */
    static final class Report extends AbstractStreamOperator<String>
            implements OneInputStreamOperator<Request, String> {
        private final Environment environment;
        private transient @Nullable BillingTotals totals;

        Report(Environment environment) {
            this.environment = environment;
        }

        @Override
        public void processElement(StreamRecord<Request> element) {
            Request request = element.getValue();
            if (request.isPurchase) {
                rowOf(request).addPurchase(request.price);
            } else if (request.rule.isEmpty()) {
                rowOf(request).count(Sketch.HASH.hashCharsToLong(request.user), request.isClick, request.price);
            } else if (request.isClick) {
                rowOf(request).blockClick(request.country, request.rule);
            }
        }

        @Override
        public void finish() {
            if (totals != null) {
                totals.writeTo(environment.redis());
            }
            FlinkJobs.DONE.set(System.currentTimeMillis());
        }

        private BillingTotals.Row rowOf(Request request) {
            totals = totals == null ? new BillingTotals() : totals;
            return totals.rowOf(request.campaign, request.day);
        }
    }
}
