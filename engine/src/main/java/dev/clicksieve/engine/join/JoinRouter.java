package dev.clicksieve.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.PartnerFields;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.engine.keyed.KeyColumn;
import dev.clicksieve.engine.keyed.ShardBuffers;
import dev.clicksieve.engine.keyed.WindowShards;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Expressions;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.Strings;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends one part's partners of one join to its shards, and gathers the lines that it holds. Give it the pages in order. */
final class JoinRouter {
    private static final int PARTNER_BYTES = 3 * Long.BYTES + Integer.BYTES;
    private static final byte[] NO_FIELDS = {};

    final ShardBuffers partners;

    private final Join join;
    private final int index;
    private final Page page;
    private final TimeVector times;
    private final KeyColumn mine;
    private final KeyColumn theirs;
    private final List<String> tags;
    private final List<Strings> kept;
    private final List<LaterKeys> laterKeys;
    private final FlagVector isSeeker;
    private final FlagVector hasKey;
    private final WindowShards touched = new WindowShards();
    private final List<HeldLine> held = new ArrayList<>();
    private int[] rows = new int[16];
    private long[] orders = new long[16];

    /** So many of the held lines have their order for good. */
    private int ordered;

    private long heldBytes;
    private JoinStatus.Samples samples = JoinStatus.Samples.NONE;

    JoinRouter(Plan plan, int index, Page page, Operators operators, Sharding sharding, boolean isMerged) {
        Plan.JoinStage stage = plan.joins().get(index);
        KeyHasher hasher = new KeyHasher(sharding);
        this.join = stage.join();
        this.index = index;
        this.page = page;
        this.times = (TimeVector) operators.of(plan.time());
        this.mine = new KeyColumn(stage.mine(), hasher, page, operators);
        this.theirs = new KeyColumn(stage.theirs(), hasher, page, operators);
        this.tags = stage.kept().keySet().stream().map(PartnerFields::tagOf).toList();
        this.kept = stage.kept().values().stream().map(operators::strings).toList();
        this.laterKeys = IntStream.range(index + 1, plan.joins().size())
                .mapToObj(later -> new LaterKeys(plan, index, later, hasher, page, operators))
                .toList();
        this.isSeeker = new FlagVector(page);
        this.hasKey = new FlagVector(page);
        this.partners = new ShardBuffers(sharding.shards(), isMerged);
    }

    /** The rows of a page, as all joins see them. Each array has a value for each row. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Rows(HeldLine.Log log, int firstRow, long[] orders, long[] ids) {}

    void add(JoinStep step, Rows all) {
        isSeeker.setTo(step.seekers);
        addPartners(theirs.take(step.partners), all);
        Selection keyed = mine.take(step.seekers);
        hasKey.setTo(keyed);
        laterKeys.forEach(later -> later.take(step.seekers));
        step.seekers.forEach(row -> hold(row, all));
        if (samples.mine().isEmpty() && keyed.size > 0) {
            samples = samples.or(new JoinStatus.Samples(inWords(join.mine(), mine.valuesOf(keyed.rows[0])), ""));
        }
    }

    /** Gives its order to each row of earlier pages that has none yet. */
    void settle(long order) {
        partners.settle(order);
        for (; ordered < held.size(); ordered++) {
            orders[ordered] = orders[ordered] == MergeOrder.NEVER ? order : orders[ordered];
        }
    }

    long bytes() {
        return partners.bytes() + heldBytes;
    }

    JoinSummary.OfJoin summary() {
        return new JoinSummary.OfJoin(touched.touched(0), held, rows, orders, samples);
    }

    private void addPartners(Selection keyed, Rows all) {
        kept.forEach(values -> values.load(keyed));
        for (int nth = 0; nth < keyed.size; nth++) {
            int row = keyed.rows[nth];
            HashedKey key = theirs.hashes.at(row);
            byte[] fields = kept.isEmpty() ? NO_FIELDS : fieldsOf(row);
            touched.add(join.windowOf(times.millis[row]), key.shard());
            partners.add(
                            key.shard(),
                            all.firstRow + row,
                            times.millis[row],
                            all.orders[row],
                            PARTNER_BYTES + fields.length)
                    .putLong(key.high())
                    .putLong(key.low())
                    .putLong(isSeeker.flags[row] == 1 ? all.ids[row] : Partner.NO_LINE)
                    .putInt(fields.length)
                    .put(fields);
        }
        if (samples.theirs().isEmpty() && keyed.size > 0) {
            samples = samples.or(new JoinStatus.Samples("", inWords(join.theirs(), theirs.valuesOf(keyed.rows[0]))));
        }
    }

    private byte[] fieldsOf(int row) {
        StringBuilder packed = new StringBuilder();
        for (int field = 0; field < tags.size(); field++) {
            String value = kept.get(field).string(row);
            if (!value.equals(Expressions.MISSED)) {
                PartnerFields.append(tags.get(field), value, packed);
            }
        }
        return packed.toString().getBytes(UTF_8);
    }

    private void hold(int row, Rows all) {
        HeldLine earlier = page.released.isEmpty() ? null : page.released.get(row);
        HeldLine line = new HeldLine(
                all.log,
                page.offset(row),
                times.millis[row],
                all.ids[row],
                earlier == null ? Arrays.copyOfRange(page.text, page.start(row), page.end(row)) : earlier.text(),
                earlier == null ? null : earlier.parsed(),
                pairingsAfter(earlier == null ? List.of() : earlier.pairings()),
                hasKey.flags[row] == 1 ? mine.hashes.at(row) : HeldLine.NO_KEY,
                LaterKeys.of(laterKeys, row));
        if (held.size() == rows.length) {
            rows = Arrays.copyOf(rows, 2 * held.size());
            orders = Arrays.copyOf(orders, rows.length);
        }
        rows[held.size()] = all.firstRow + row;
        orders[held.size()] = all.orders[row];
        held.add(line);
        heldBytes += line.bytes();
    }

    /** The line has sought no partner in the joins between its last one and this. */
    private List<Pairing> pairingsAfter(List<Pairing> earlier) {
        return earlier.size() == index
                ? earlier
                : Stream.concat(
                                earlier.stream(),
                                Collections.nCopies(index - earlier.size(), Pairing.NOT_SOUGHT).stream())
                        .toList();
    }

    private static String inWords(List<String> fields, List<String> values) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i) + " " + SafeText.quoted(values.get(i)))
                .collect(Collectors.joining(" and "));
    }
}
