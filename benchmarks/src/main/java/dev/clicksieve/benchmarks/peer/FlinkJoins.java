package dev.clicksieve.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.benchmarks.peer.FlinkBilling.Request;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * The billing job with both joins on Flink, written for speed. Partners are shuffled with only what the joins need of
 * them. The files are read in any order, so no state is ever cleared, and a line that waits has one timer, for the end.
 */
final class FlinkJoins {
    private static final long THE_END = Long.MAX_VALUE - 1;
    private static final OutputTag<Request> NOT_SHOWN = new OutputTag<>("not shown", TypeInformation.of(Request.class));

    private FlinkJoins() {}

    static Duration run(Environment environment) throws Exception {
        DataStream<Request> requests = FlinkJobs.lines("hashmap").flatMap(new FlinkBilling.Parser(environment, true));
        DataStream<Request> unlisted = requests.filter(request -> request.rule.isEmpty());
        report(
                requests.filter(request -> !request.isPurchase && (!request.isClick || !request.rule.isEmpty())),
                environment);

        SingleOutputStreamOperator<Request> shown = unlisted.filter(request -> !request.isClick && !request.isPurchase)
                .map(
                        impression -> Tuple2.of(impression.impression, impression.second),
                        Types.TUPLE(Types.STRING, Types.LONG))
                .connect(unlisted.filter(request -> request.isClick))
                .keyBy(impression -> impression.f0, click -> click.impression, Types.STRING)
                .process(new Shown());
        report(shown.getSideOutput(NOT_SHOWN), environment);
        report(
                shown.map(
                                click -> Tuple3.of(click.user, click.second, click.campaign),
                                Types.TUPLE(Types.STRING, Types.LONG, Types.STRING))
                        .connect(unlisted.filter(request -> request.isPurchase))
                        .keyBy(click -> click.f0, purchase -> purchase.user, Types.STRING)
                        .process(new Touch()),
                environment);
        return FlinkJobs.timed(FlinkBilling.billed(shown, environment));
    }

    private static void report(DataStream<Request> requests, Environment environment) {
        requests.transform("report", Types.STRING, new FlinkBilling.Report(environment));
    }

    /** Gives a click on as soon as its impression is there. */
    static final class Shown extends KeyedCoProcessFunction<String, Tuple2<String, Long>, Request, Request> {
        private transient @Nullable ValueState<Long> shownAt;
        private transient @Nullable ListState<Request> waiting;

        @Override
        public void open(OpenContext context) {
            shownAt = getRuntimeContext().getState(new ValueStateDescriptor<>("shown at", Types.LONG));
            waiting = getRuntimeContext().getListState(new ListStateDescriptor<>("waiting", Request.class));
        }

        @Override
        public void processElement1(Tuple2<String, Long> impression, Context context, Collector<Request> out)
                throws Exception {
            requireNonNull(shownAt).update(impression.f1);
            release(context, out);
        }

        @Override
        public void processElement2(Request click, Context context, Collector<Request> out) throws Exception {
            if (requireNonNull(shownAt).value() == null) {
                requireNonNull(waiting).add(click.copy());
                context.timerService().registerEventTimeTimer(THE_END);
            } else {
                decide(click, context, out);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Request> out) throws Exception {
            release(context, out);
        }

        private void release(Context context, Collector<Request> out) throws Exception {
            boolean hasAny = false;
            for (Request click : requireNonNull(waiting).get()) {
                hasAny = true;
                decide(click, context, out);
            }
            if (hasAny) {
                waiting.clear();
            }
        }

        private void decide(Request click, Context context, Collector<Request> out) throws IOException {
            Long second = requireNonNull(shownAt).value();
            if (second != null && click.second - second <= 7200) {
                out.collect(click);
            } else {
                click.rule = "shown";
                context.output(NOT_SHOWN, click);
            }
        }
    }

    /** Gives each purchase the campaign of its user's last click. */
    static final class Touch extends KeyedCoProcessFunction<String, Tuple3<String, Long, String>, Request, Request> {
        private transient @Nullable ListState<Tuple2<Long, String>> clicks;
        private transient @Nullable ListState<Request> waiting;

        @Override
        public void open(OpenContext context) {
            clicks = getRuntimeContext()
                    .getListState(new ListStateDescriptor<>("clicks", Types.TUPLE(Types.LONG, Types.STRING)));
            waiting = getRuntimeContext().getListState(new ListStateDescriptor<>("waiting", Request.class));
        }

        @Override
        public void processElement1(Tuple3<String, Long, String> click, Context context, Collector<Request> out)
                throws Exception {
            requireNonNull(clicks).add(Tuple2.of(click.f1, click.f2));
        }

        @Override
        public void processElement2(Request purchase, Context context, Collector<Request> out) throws Exception {
            requireNonNull(waiting).add(purchase.copy());
            context.timerService().registerEventTimeTimer(THE_END);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Request> out) throws Exception {
            for (Request purchase : requireNonNull(waiting).get()) {
                long latest = purchase.second - 7 * 86_400;
                for (Tuple2<Long, String> click : requireNonNull(clicks).get()) {
                    if (click.f0 >= latest && click.f0 <= purchase.second) {
                        latest = click.f0;
                        purchase.campaign = click.f1;
                    }
                }
                out.collect(purchase);
            }
        }
    }
}
