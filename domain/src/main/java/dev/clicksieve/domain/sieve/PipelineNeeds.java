package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.table.NumberColumn;
import dev.clicksieve.domain.table.Table;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Walks a pipeline's rules for the fields, lists and tables that they need. */
public record PipelineNeeds(Pipeline pipeline) {
    /** The fields that the pipeline uses and that the format has to supply. */
    public Set<String> ownFields() {
        return fields().filter(field -> pipeline.fieldGraph().inputsOf(field).isEmpty()
                        && !field.equals(Fields.RULE)
                        && !field.equals(Fields.INPUT))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The columns of a table that the pipeline uses. */
    public Set<String> usedColumns(Table table) {
        return Stream.concat(
                        fields().flatMap(field -> table.columnOf(field).stream()),
                        Stream.of(table.validFrom()).filter(unused -> table.isDated()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The fields that the pipeline uses of a join's partners, which are all that those keep. */
    public List<String> partnerFields(Join join) {
        return fields().flatMap(field -> join.partnerFieldOf(field).stream())
                .filter(field -> !field.equals(Join.DELAY))
                .distinct()
                .toList();
    }

    /** The counts whose numbers depend on any of these fields. That is all of them if a rule does. */
    public List<Count> countsDependingOn(List<String> fields) {
        Predicate<String> depends =
                field -> !Collections.disjoint(pipeline.fieldGraph().dependenciesOf(field), fields);
        return pipeline.counts().stream()
                .filter(count -> Stream.concat(fieldsThatRulesName(), count.fields().stream())
                        .anyMatch(depends))
                .toList();
    }

    /** The fields that the joins add to a counted click. */
    public List<String> joinedFields() {
        return pipeline.joins().stream()
                .flatMap(join -> Stream.concat(Stream.of(Join.DELAY), partnerFields(join).stream())
                        .map(join::fieldOf))
                .toList();
    }

    /** The blacklists that run once a line has been through so many joins. */
    public List<Blacklist> listsAfter(int joins) {
        return pipeline.blacklists().stream()
                .filter(list -> pipeline.fieldGraph().joinsBefore(list.fields()) == joins)
                .toList();
    }

    /** The columns of a table that the pipeline adds up or compares with a number. */
    public List<NumberColumn> numberColumns(Table table) {
        Set<String> maxima = pipeline.limits().stream()
                .flatMap(limit -> limit.maxField().flatMap(table::columnOf).stream())
                .collect(Collectors.toSet());
        List<String> charged =
                columnsBehind(pipeline.limits().stream().filter(Limit::isBudget).map(Limit::sum), table);
        return columnsBehind(numberFields(), table).stream()
                .map(name -> new NumberColumn(name, maxima.contains(name), charged.contains(name)))
                .toList();
    }

    /** The fields that counts and limits take their zones from. */
    public Stream<String> zoneFields() {
        return Stream.concat(
                        pipeline.limits().stream().map(Limit::zone),
                        pipeline.counts().stream().map(count -> count.zone()))
                .flatMap(zone -> zone.field().stream())
                .distinct();
    }

    /** The columns of a table that hold zones. */
    public List<String> zoneColumns(Table table) {
        return columnsBehind(zoneFields(), table);
    }

    /** The reference keys of all lists and tables, in the order in which a line first needs each. */
    public List<String> referenceOrder() {
        return Stream.of(
                        tablesBehind(Only.fieldsOf(pipeline.only())),
                        tablesBehind(pipeline.timeFields()),
                        referencesOf(listsAfter(0)),
                        IntStream.range(0, pipeline.joins().size())
                                .boxed()
                                .flatMap(join -> Stream.concat(
                                        tablesBehind(fieldsOf(pipeline.joins().get(join))),
                                        referencesOf(listsAfter(join + 1)))),
                        tablesBehind(pipeline.limits().stream().flatMap(limit -> limit.fields().stream())),
                        pipeline.tables().stream()
                                .flatMap(table -> Stream.concat(
                                        tablesBehind(Stream.of(table.field())), Stream.of(table.referenceKey()))))
                .flatMap(keys -> keys)
                .distinct()
                .toList();
    }

    /** The fields that decide what becomes of a line, which are all but those that only counts and output use. */
    public Stream<String> fieldsOfRules() {
        return Stream.concat(fieldsThatRulesName(), pipeline.joins().stream().flatMap(this::fieldsOf));
    }

    private Stream<String> fieldsThatRulesName() {
        return Stream.of(
                        Only.fieldsOf(pipeline.only()),
                        pipeline.timeFields(),
                        pipeline.blacklists().stream().flatMap(list -> list.fields().stream()),
                        pipeline.joins().stream().flatMap(join -> join.fields().stream()),
                        pipeline.limits().stream().flatMap(limit -> limit.fields().stream()))
                .flatMap(fields -> fields);
    }

    /** The fields that rules and counts use, with all that those are worked out from. */
    public Set<String> fieldsOfRulesAndCounts() {
        return Stream.concat(fieldsOfRules(), pipeline.counts().stream().flatMap(count -> count.fields().stream()))
                .distinct()
                .flatMap(field -> pipeline.fieldGraph().dependenciesOf(field).stream())
                .collect(Collectors.toSet());
    }

    /**
     * The rules that say which lines are skipped or rejected, and which time each of the others has. It is
     * empty if that depends on more than the pipeline says: on a table's rows, or on a format of the user's own.
     */
    public Optional<List<?>> rulesOfTimes() {
        Set<String> fields = Stream.concat(Only.fieldsOf(pipeline.only()), pipeline.timeFields())
                .flatMap(field -> pipeline.fieldGraph().dependenciesOf(field).stream())
                .collect(Collectors.toSet());
        List<DerivedField> derived = pipeline.derived().stream()
                .filter(field -> fields.contains(field.name()))
                .toList();
        return tablesBehind(fields.stream()).findAny().isEmpty()
                        && pipeline.inputs().stream().map(Input::format).allMatch(Formats::isBuiltIn)
                ? Optional.of(List.of(pipeline.inputs(), derived, pipeline.only()))
                : Optional.empty();
    }

    /** Each field that the pipeline reads, once or more. */
    private Stream<String> fields() {
        return Stream.of(
                        pipeline.timeFields(),
                        pipeline.derived().stream().flatMap(field -> field.fields().stream()),
                        fieldsThatRulesName(),
                        pipeline.tables().stream().map(Table::field),
                        pipeline.counts().stream().flatMap(count -> count.fields().stream()))
                .flatMap(fields -> fields)
                .flatMap(this::withThoseOfPartners);
    }

    private Stream<String> withThoseOfPartners(String field) {
        return Stream.concat(
                Stream.of(field),
                pipeline.fieldGraph().fieldOfPartner(field).stream().flatMap(this::withThoseOfPartners));
    }

    private Stream<String> fieldsOf(Join join) {
        return Stream.concat(join.fields().stream(), partnerFields(join).stream());
    }

    private Stream<String> referencesOf(List<Blacklist> lists) {
        return lists.stream()
                .flatMap(list -> Stream.concat(
                        tablesBehind(list.fields().stream()),
                        Stream.of(list.referenceKey()).filter(unused -> !list.blocksByConditions())));
    }

    private Stream<String> numberFields() {
        List<Measure.Aggregated> measures = pipeline.counts().stream()
                .flatMap(count -> count.aggregated().stream())
                .toList();
        Stream<Only> conditions = Stream.of(
                        Stream.of(pipeline.only()),
                        pipeline.derived().stream().map(field -> field.only()),
                        pipeline.blacklists().stream().map(list -> list.only()),
                        pipeline.joins().stream().flatMap(join -> Stream.of(join.only(), join.to())),
                        pipeline.limits().stream().map(Limit::only),
                        pipeline.counts().stream().map(count -> count.only()),
                        measures.stream().map(Measure.Aggregated::only))
                .flatMap(ofRules -> ofRules.flatMap(List::stream));
        return Stream.of(
                        pipeline.limits().stream().flatMap(limit -> limit.demandFields().stream()),
                        measures.stream()
                                .map(Measure.Aggregated::aggregate)
                                .filter(Aggregate.Sum.class::isInstance)
                                .map(Aggregate::field),
                        pipeline.derived().stream()
                                .filter(field -> field.derivation() instanceof Derivation.Product)
                                .flatMap(product -> product.from().stream()),
                        conditions
                                .filter(only -> only.condition().comparesNumbers())
                                .map(Only::field))
                .flatMap(fields -> fields);
    }

    /** The columns that these fields are, or that they copy or multiply. */
    private List<String> columnsBehind(Stream<String> fields, Table table) {
        return fields.flatMap(field -> originsOf(field))
                .flatMap(field -> table.columnOf(field).stream())
                .distinct()
                .toList();
    }

    private Stream<String> originsOf(String field) {
        return pipeline.fieldGraph()
                .derivedField(field)
                .filter(derived -> derived.derivation() instanceof Derivation.Product
                        || (derived.derivation() instanceof Derivation.Copy
                                && derived.map().isEmpty()))
                .map(derived -> derived.from().stream().flatMap(input -> originsOf(input)))
                .or(() -> pipeline.fieldGraph().fieldOfPartner(field).map(this::originsOf))
                .orElseGet(() -> Stream.of(field));
    }

    private Stream<String> tablesBehind(Stream<String> fields) {
        return fields.flatMap(pipeline.fieldGraph()::tablesBehind).map(Table::referenceKey);
    }
}
