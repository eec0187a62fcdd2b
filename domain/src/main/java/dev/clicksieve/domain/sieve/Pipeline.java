package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.FieldFormats;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.WindowZone;
import io.vavr.collection.Seq;
import io.vavr.control.Either;
import io.vavr.control.Validation;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rules that lines go through, as data. It says nothing of where lines come from or counts go. Start with {@link
 * #named}.
 *
 * @param inputs one for each source
 * @param input the one whose lines are being judged, which is the first unless {@link #forInput} has chosen another
 */
@Api
public record Pipeline(
        String name,
        List<Input> inputs,
        Input input,
        List<DerivedField> derived,
        List<Only> only,
        List<Blacklist> blacklists,
        List<Join> joins,
        List<Limit> limits,
        List<Table> tables,
        List<Count> counts)
        implements FieldFormats, Serializable {
    public static Builder named(String name, Format format) {
        return new Builder(name, format);
    }

    public Format format() {
        return input.format();
    }

    public Timing timing() {
        return input.timing();
    }

    @Override
    public ZoneId zone() {
        return timing().zone();
    }

    /** Whether each line names its own fields, as in JSON. Names that differ in case are then other fields. */
    public boolean tellsNamesByCase() {
        return format().layout().map(layout -> layout.fields().isEmpty()).orElse(false);
    }

    /** The same rules, for the lines of the source that has this name. */
    public Pipeline forInput(String inputName) {
        Input chosen = inputs.stream()
                .filter(other -> other.name().equals(inputName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "pipeline " + name + " has no source " + SafeText.quoted(inputName)));
        return new Pipeline(name, inputs, chosen, derived, only, blacklists, joins, limits, tables, counts);
    }

    /** The same rules, as if there were no other source. */
    public Pipeline withOnlyItsInput() {
        return new Pipeline(name, List.of(input), input, derived, only, blacklists, joins, limits, tables, counts);
    }

    /** The pipeline as it reads each of its sources. */
    public List<Pipeline> perInput() {
        return inputs.stream().map(Input::name).map(this::forInput).toList();
    }

    /** Whether the lines of every source have their times in them. */
    public boolean hasTimesInLines() {
        return inputs.stream().allMatch(other -> other.timing().isInLine());
    }

    /** The fields that the sources take their times from. */
    public Stream<String> timeFields() {
        return inputs.stream().map(Input::timing).filter(Timing::isInLine).map(Timing::field);
    }

    /** The fields that a counted click gets besides those of its line and of the tables. */
    public List<String> addedFields() {
        return Stream.concat(
                        Stream.of(Fields.INPUT).filter(unused -> !input.name().isEmpty()),
                        derived.stream().map(DerivedField::name))
                .toList();
    }

    /** Whether the input can have any of the parsed fields that this one is worked out from. */
    public boolean canSupply(String field) {
        return fieldGraph().dependenciesOf(field).stream()
                .anyMatch(other -> other.equals(Fields.INPUT)
                        || (fieldGraph().inputsOf(other).isEmpty() && input.mayHave(other)));
    }

    /**
     * The layout of a file that begins with these bytes, or why it cannot be read. Its header may lack a field that
     * another source can have.
     */
    public Either<String, Layout> layoutOf(byte[] head) {
        Set<String> needed = needs().ownFields();
        needed.removeIf(field -> !fieldGraph().dependenciesOf(timing().field()).contains(field)
                && inputs.stream().anyMatch(other -> !other.name().equals(input.name()) && other.mayHave(field))
                && !format().layoutOf(head, Set.of(field)).exists(layout -> layout.mayHave(field)));
        return format().layoutOf(head, needed);
    }

    /**
     * Whether a join, a limit, a count with windows, or a dated table depends on the source to say when each line arrived. A file cannot say
     * that, and after any delay its waiting lines would all fall into one window.
     */
    public boolean needsArrivalTimes() {
        return (!keyedRules().isEmpty()
                        || counts.stream().anyMatch(Count::isWindowed)
                        || tables.stream().anyMatch(Table::isDated))
                && timing().field().isEmpty();
    }

    /**
     * The layout of lines that come with no header. It throws {@link IllegalArgumentException} if the format needs a
     * header.
     */
    public Layout headlessLayout() {
        return format().layout()
                .orElseThrow(() ->
                        new IllegalArgumentException("the format must name its fields, as only files have a header"));
    }

    public Pipeline withBlacklists(List<Blacklist> others) {
        return new Pipeline(name, inputs, input, derived, only, others, joins, limits, tables, counts);
    }

    public Pipeline withLimits(List<Limit> others) {
        return new Pipeline(name, inputs, input, derived, only, blacklists, joins, others, tables, counts);
    }

    public Pipeline withJoins(List<Join> others) {
        return new Pipeline(name, inputs, input, derived, only, blacklists, others, limits, tables, counts);
    }

    public Pipeline withCounts(List<Count> others) {
        return new Pipeline(name, inputs, input, derived, only, blacklists, joins, limits, tables, others);
    }

    public FieldGraph fieldGraph() {
        return new FieldGraph(derived, tables, joins);
    }

    /** The joins and then the limits. A pipeline that has any depends on the order of its lines. */
    public List<KeyedRule> keyedRules() {
        return Stream.<KeyedRule>concat(joins.stream(), limits.stream()).toList();
    }

    public PipelineNeeds needs() {
        return new PipelineNeeds(this);
    }

    public Optional<Count> count(String countName) {
        return counts.stream().filter(count -> count.name().equals(countName)).findFirst();
    }

    /** A field's value as counts and output show it, which for a missed look-up is its table's {@code missing}. */
    @Override
    public String shown(Fields click, String field) {
        return click.find(field).or(() -> fieldGraph().shownIfMissed(field)).orElse("");
    }

    /** A value that a missed look-up has left empty is {@code unknown}, which no sum can add. */
    @Override
    public String summed(Fields click, String field) {
        String value = click.measured(field);
        return FieldValues.isMissing(value) && new Misses(this).emptying(field).test(click) ? Fields.UNKNOWN : value;
    }

    /** How a field's numbers are written: as in its table, as in its first input, or else as in the log. */
    @Override
    public DecimalMark decimalMarkOf(String field) {
        return fieldGraph()
                .tableOf(field)
                .map(Table::decimalMark)
                .or(() -> Optional.of(DecimalMark.POINT).filter(unused -> field.endsWith("." + Join.DELAY)))
                .or(() -> fieldGraph().inputsOf(field).stream().findFirst().map(this::decimalMarkOf))
                .orElse(input.decimalMark());
    }

    public boolean countsBlockedLines() {
        return counts.stream().anyMatch(Count::seesRules);
    }

    /** Gathers a pipeline's rules. Within each kind they apply in the order in which they are added. */
    public static final class Builder {
        private final String name;
        private final Format format;
        private final List<Input> inputs = new ArrayList<>();
        private final List<DerivedField> derived = new ArrayList<>();
        private final List<Only> only = new ArrayList<>();
        private final List<Blacklist> blacklists = new ArrayList<>();
        private final List<Join> joins = new ArrayList<>();
        private final List<Limit> limits = new ArrayList<>();
        private final List<Table> tables = new ArrayList<>();
        private final List<Count> counts = new ArrayList<>();
        private DecimalMark decimalMark = DecimalMark.POINT;
        private Timing timing;

        private Builder(String name, Format format) {
            this.name = name;
            this.format = format;
            this.timing = new Timing(format.timeField().orElse(""), "", ZoneOffset.UTC);
        }

        /** Takes each click's time from a field, in any spelling that has only one meaning. */
        public Builder time(String field, ZoneId zone) {
            return time(new Timing(field, "", zone));
        }

        public Builder time(Timing value) {
            timing = value;
            return this;
        }

        /** Says how the log writes its numbers. Each table says that of its own. */
        public Builder decimalMark(DecimalMark value) {
            decimalMark = value;
            return this;
        }

        /** Adds one of several sources, whose lines have the pipeline's own format and time. */
        public Builder input(String inputName) {
            return input(new Input(inputName, format, decimalMark, timing));
        }

        /** Adds one of several sources. The pipeline's own format and time then apply to no other. */
        public Builder input(Input input) {
            inputs.add(input);
            return this;
        }

        public Builder field(DerivedField field) {
            derived.add(field);
            return this;
        }

        public Builder only(String field, String... values) {
            return only(field, Condition.oneOf(values));
        }

        /** Skips the lines whose value of a field fails a test. */
        public Builder only(String field, Condition condition) {
            only.add(new Only(field, condition));
            return this;
        }

        public Builder blacklist(Blacklist list) {
            blacklists.add(list);
            return this;
        }

        public Builder join(Join join) {
            joins.add(join);
            return this;
        }

        public Builder limit(Limit limit) {
            limits.add(limit);
            return this;
        }

        public Builder table(Table table) {
            tables.add(table);
            return this;
        }

        public Builder count(Count count) {
            counts.add(count);
            return this;
        }

        /** The pipeline, or everything that is wrong with it. */
        public Validation<Seq<ConfigError>, Pipeline> validate() {
            List<Input> all =
                    inputs.isEmpty() ? List.of(new Input("", format, decimalMark, timing)) : List.copyOf(inputs);
            return PipelineValidator.of(new Pipeline(
                            name,
                            all,
                            all.get(0),
                            List.copyOf(derived),
                            List.copyOf(only),
                            List.copyOf(blacklists),
                            List.copyOf(joins),
                            List.copyOf(limits),
                            List.copyOf(tables),
                            List.copyOf(counts)))
                    .map(valid -> valid.withLimits(
                            limits.stream().map(this::inTheDaysOfTheCounts).toList()));
        }

        /** A recount of a count's day must change a total by the same clicks, so both need the same days. */
        private Limit inTheDaysOfTheCounts(Limit limit) {
            return !limit.isForEver()
                    ? limit
                    : Stream.concat(Stream.of(limit.zone()), counts.stream().map(Count::zone))
                            .filter(zone -> !zone.equals(WindowZone.OF_THE_PIPELINE))
                            .findFirst()
                            .map(limit::following)
                            .orElse(limit);
        }

        /** The pipeline, or an {@link IllegalArgumentException} that lists everything that is wrong with it. */
        public Pipeline build() {
            return validate()
                    .toEither()
                    .getOrElseThrow(problems -> new IllegalArgumentException(problems.mkString("; ")));
        }
    }
}
