package dev.clicksieve.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.PartnerFields;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.engine.keyed.KeyColumn;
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

/**
 * Sends one part's partners of one join to its shards, and gathers the lines that it holds. If the join is by id and the
 * part comes from the logs, those lines ask the shards from here. Give it the pages in order.
 */
final class JoinRouter {
    private static final byte[] NO_FIELDS = {};

    final PartnerRows toShards;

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
    private final FlagVector isPartner;
    private final boolean asksItself;
    private final List<Pairing> pairingsOfANewLine;
    private final HeldLines<PackedLines> asking;
    private final HeldLines<List<HeldLine>> forTheDriver = new HeldLines<>(new ArrayList<>());
    private JoinStatus.Samples samples = JoinStatus.Samples.NONE;

    JoinRouter(Plan plan, int index, Page page, Operators operators, Sharding sharding, PartJoins.Origin origin) {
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
        this.isPartner = new FlagVector(page);
        this.asksItself = join.isById() && origin != PartJoins.Origin.A_JOIN;
        this.pairingsOfANewLine = pairingsAfter(List.of());
        this.asking = new HeldLines<>(new PackedLines(index));
        this.toShards = new PartnerRows(join, sharding, origin == PartJoins.Origin.MERGED_LOGS);
    }

    /** The rows of a page, as all joins see them. Each array has a value for each row. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Rows(HeldLine.Log log, int firstRow, long[] orders, long[] ids) {}

    void add(JoinStep step, Rows all) {
        Selection partners = theirs.take(step.partners);
        Selection keyed = mine.take(step.seekers);
        isPartner.setTo(partners);
        isSeeker.setTo(step.seekers);
        hasKey.setTo(keyed);
        kept.forEach(values -> values.load(partners));
        laterKeys.forEach(later -> later.take(step.seekers));
        // The rows of a shard stay in one run, and a line's question comes after itself as a partner.
        for (int row = 0; row < page.size() && partners.size + step.seekers.size > 0; row++) {
            if (isPartner.flags[row] == 1) {
                addPartner(row, all);
            }
            if (isSeeker.flags[row] == 1) {
                hold(row, all);
            }
        }
        if (samples.theirs().isEmpty() && partners.size > 0) {
            samples = samples.or(new JoinStatus.Samples("", inWords(join.theirs(), theirs.valuesOf(partners.rows[0]))));
        }
        if (samples.mine().isEmpty() && keyed.size > 0) {
            samples = samples.or(new JoinStatus.Samples(inWords(join.mine(), mine.valuesOf(keyed.rows[0])), ""));
        }
    }

    /** Gives its order to each row of earlier pages that has none yet. */
    void settle(long order) {
        toShards.buffers.settle(order);
        asking.settle(order);
        forTheDriver.settle(order);
    }

    long bytes() {
        return toShards.buffers.bytes() + asking.bytes + forTheDriver.bytes;
    }

    JoinSummary.OfJoin summary() {
        return new JoinSummary.OfJoin(toShards.touched(), asking.lines.size(), forTheDriver, samples);
    }

    Seekers seekers(long digest) {
        return new Seekers(asking, digest);
    }

    private void addPartner(int row, Rows all) {
        toShards.addPartner(
                all.firstRow + row,
                all.orders[row],
                times.millis[row],
                theirs.hashes.at(row),
                isSeeker.flags[row] == 1 ? all.ids[row] : Partner.NO_LINE,
                kept.isEmpty() ? NO_FIELDS : fieldsOf(row));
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
                earlier == null ? pairingsOfANewLine : pairingsAfter(earlier.pairings()),
                hasKey.flags[row] == 1 ? mine.hashes.at(row) : HeldLine.NO_KEY,
                LaterKeys.of(laterKeys, row));
        if (asksItself && hasKey.flags[row] == 1) {
            toShards.addQuestion(all.firstRow + row, all.orders[row], line, asking.lines.size());
            asking.add(line, all.firstRow + row, all.orders[row]);
        } else {
            forTheDriver.add(line, all.firstRow + row, all.orders[row]);
        }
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
