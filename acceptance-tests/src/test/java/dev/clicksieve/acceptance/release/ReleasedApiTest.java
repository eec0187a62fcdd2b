package dev.clicksieve.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Release;
import dev.clicksieve.domain.Api;
import dev.clicksieve.launcher.fixture.Project;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares the API, as {@link Api} defines it, with that of the last release, by japicmp. */
class ReleasedApiTest {
    /** Each of these has its upgrade step in the changelog. */
    private static final Set<String> BREAKS = Set.of(
            "CarriedSlice.part",
            "Condition$Matches.match",
            "Condition$Matches.new",
            "Condition.matching",
            "Count.new",
            "DerivedField.compile",
            "DerivedField.new",
            "FileLocations.LIMITS_NEED_A_TIME",
            "FileLocations.layOut",
            "Heartbeat",
            "Heartbeat$BatchTiming",
            "Heartbeat$Phase",
            "Job.new",
            "Limit.USUAL_KEYS",
            "Limit.banField",
            "Limit.banFor",
            "Limit.lastUseOf",
            "Limit.new",
            "Limit.reachOf",
            "Limit.windows",
            "Pipeline.dependsOnTheRule",
            "Pipeline.derivedField",
            "Pipeline.inputsOf",
            "Pipeline.maxColumns",
            "Pipeline.new",
            "Pipeline.ownFields",
            "Pipeline.referenceOrder",
            "Pipeline.tableOf",
            "Pipeline.tablesBehind",
            "Pipeline.usedColumns",
            "RecountRecord.new",
            "Reject.of",
            "Row.new",
            "RunOptions.new",
            "Selection.new",
            "SparkRun.await",
            "Status.heartbeat",
            "Status.new",
            "Store$UserKeys.page",
            "Table.new");

    /** The types that were in the API under another name. */
    private static final Set<String> MOVED = Set.of("dev.clicksieve.application.cycle.Heartbeat");

    private static Set<String> api;
    private static List<JApiClass> compared;

    @BeforeAll
    static void compareWithTheRelease() throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getIgnoreMissingClasses().setIgnoreAllMissingClasses(true);
        compared = new JarArchiveComparator(options).compare(jarsIn(Release.SECOND.checkout()), jarsIn(Project.ROOT));
        api = Stream.concat(
                        MOVED.stream(),
                        compared.stream()
                                .filter(type -> type.getNewClass()
                                        .filter(today -> today.hasAnnotation(Api.class))
                                        .isPresent())
                                .map(JApiClass::getFullyQualifiedName))
                .collect(Collectors.toSet());
    }

    private static boolean isApi(String type) {
        return !type.startsWith("dev.clicksieve.") || api.contains(type.replaceFirst("\\$.*", ""));
    }

    private static boolean wasApi(JApiBehavior member) {
        return member.getAccessModifier()
                                .getOldModifier()
                                .orElse(AccessModifier.PUBLIC)
                                .getLevel()
                        >= AccessModifier.PROTECTED.getLevel()
                && member.getParameters().stream().map(JApiParameter::getType).allMatch(ReleasedApiTest::isApi)
                && (!(member instanceof JApiMethod method)
                        || isApi(method.getReturnType().getOldReturnType()));
    }

    private static Stream<String> allBreaks() {
        return compared.stream()
                .filter(type -> type.getOldClass().isPresent() && isApi(type.getFullyQualifiedName()))
                .flatMap(ReleasedApiTest::breaksOf)
                .distinct()
                .sorted();
    }

    private static List<JApiCmpArchive> jarsIn(Path checkout) throws IOException {
        try (Stream<Path> files = Files.find(
                checkout,
                3,
                (file, unused) -> checkout.relativize(file)
                        .toString()
                        .matches("([a-z-]+)/target/\\1-[\\d.]+(-SNAPSHOT)?\\.jar"))) {
            return files.map(jar -> new JApiCmpArchive(jar.toFile(), "")).toList();
        }
    }

    /** A nested type is named after the type that it is in, as in {@code Pipeline$Builder}. */
    private static String nameOf(JApiClass type) {
        return type.getFullyQualifiedName().replaceFirst(".*\\.", "");
    }

    private static Stream<String> breaksOf(JApiClass type) {
        if (type.getNewClass().isEmpty()) {
            return Stream.of(nameOf(type));
        }
        Stream<String> ofType = type.getCompatibilityChanges().stream()
                .filter(ReleasedApiTest::isBreak)
                .map(change -> nameOf(type) + " " + change.getType());
        Stream<String> ofBehaviors = Stream.<JApiBehavior>concat(
                        type.getMethods().stream(), type.getConstructors().stream())
                .filter(ReleasedApiTest::wasApi)
                .filter(ReleasedApiTest::isBreak)
                .map(behavior ->
                        nameOf(type) + "." + (behavior.getName().contains(nameOf(type)) ? "new" : behavior.getName()));
        Stream<String> ofOthers = Stream.concat(
                type.getFields().stream()
                        .filter(ReleasedApiTest::isBreak)
                        .map(field -> nameOf(type) + "." + field.getName()),
                // An interface that is still implemented has its own breaks listed under its own name.
                type.getInterfaces().stream()
                        .filter(other -> other.getChangeStatus() != JApiChangeStatus.UNCHANGED)
                        .filter(ReleasedApiTest::isBreak)
                        .map(other -> nameOf(type) + " extends "
                                + other.getFullyQualifiedName().replaceFirst(".*\\.", "")));
        return Stream.of(ofType, ofBehaviors, ofOthers).flatMap(names -> names);
    }

    private static boolean isBreak(JApiCompatibility part) {
        return !part.isSourceCompatible() || !part.isBinaryCompatible();
    }

    private static boolean isBreak(JApiCompatibilityChange change) {
        return !change.isSourceCompatible() || !change.isBinaryCompatible();
    }

    @Test
    void theApiBreaksOnlyWhereTheChangelogSaysSo() {
        assertThat(allBreaks()).containsExactlyInAnyOrderElementsOf(BREAKS);
    }

    @Test
    void everyNameInTheReleasedManualIsStillInTheApiAndUnbroken() throws IOException {
        Set<String> shown = Pattern.compile("(?s)```.*?```|`[^`]+`")
                .matcher(Files.readString(Release.SECOND.checkout().resolve("docs/library.md")))
                .results()
                .flatMap(code -> Pattern.compile("\\W+").splitAsStream(code.group()))
                .collect(Collectors.toSet());

        assertThat(compared.stream()
                        .filter(type -> type.getOldClass().isPresent() && shown.contains(nameOf(type)))
                        .map(JApiClass::getFullyQualifiedName))
                .hasSizeGreaterThan(30)
                .allMatch(api::contains);
        // A lambda for SparkRun.await compiles as before. Only the type of its argument has moved.
        assertThat(allBreaks().filter(name -> !name.equals("SparkRun.await")))
                .noneMatch(name -> !name.endsWith(".new") && shown.containsAll(List.of(name.split("[.$]"))));
    }
}
