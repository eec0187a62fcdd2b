package dev.clicksieve.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each rule holds for the product, and is shown to catch a class below {@code bad}, which mirrors the product's
 * packages.
 */
class ArchitectureTest {
    private static final String PRODUCT = "dev.clicksieve";
    private static final String BAD = "dev.clicksieve.acceptance.bad";
    private static final JavaClasses PRODUCT_CLASSES = new ClassFileImporter()
            .withImportOption(
                    location -> !location.contains("/launcher/fixture/") && !location.contains("/test-classes/"))
            .importPackages(Stream.of("domain", "application", "engine", "storage", "adapters", "launcher")
                    .map(name -> PRODUCT + "." + name)
                    .toList());

    private static final List<String> EVERYWHERE = List.of(
            "",
            "java.lang..",
            "java.util..",
            "java.time..",
            "java.math",
            "java.io",
            "java.nio",
            "java.nio.charset",
            "java.text",
            "org.jspecify..",
            "io.vavr..");

    private static final String IMPURE =
            "java\\.(time\\..*\\.(now|system\\w*)|lang\\.System\\.(currentTimeMillis|nanoTime|get\\w+|out|err)|.*\\.(getDefault|defaultCharset))(\\(.*)?"
                    + "|java\\.lang\\.String\\.(toLowerCase|toUpperCase|getBytes)\\(\\)|java\\.io\\.(File|RandomAccess).*";

    /** @param catches the class below {@code bad} that breaks the rule */
    private record Border(Function<String, ArchRule> rule, String catches) {}

    static Stream<Named<Border>> borders() {
        return Stream.of(
                border(
                        "no packages depend on each other in a circle",
                        "KnowsTheEngine",
                        root -> slices().matching(root + ".(**)").should().beFreeOfCycles()),
                border(
                        "the domain uses only in-memory libraries",
                        "Impure",
                        root -> usesOnly(
                                root,
                                "domain",
                                "~domain..",
                                "com.ibm.icu.text",
                                "tools.jackson..",
                                "com.google.re2j",
                                "com.google.common.cache",
                                "com.google.common.net",
                                "com.google.common.base",
                                "com.google.common.collect",
                                "ua_parser",
                                "com.dynatrace.hash4j..",
                                "com.hankcs..",
                                "inet.ipaddr..")),
                border(
                        "the domain has no files, clock, or default zone, locale or charset",
                        "Impure",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".domain..")
                                .should()
                                .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                                        "is impure",
                                        access ->
                                                access.getTarget().getFullName().matches(IMPURE)))),
                border(
                        "the domain has no buffers, but for a click's text, a sketch, a table of addresses, an unfinished record and the adapter of a user's parser",
                        "KeepsABuffer",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".domain..")
                                .and()
                                .haveNameNotMatching(
                                        ".*\\.(ClickBytes|Sketch.*|Address(Index|Rows).*|RecordSplitter|ParserAdapters\\$Collector)")
                                .should(new ArchCondition<JavaClass>("have a field that is an array of bytes or ints") {
                                    @Override
                                    public void check(JavaClass type, ConditionEvents events) {
                                        type.getFields().stream()
                                                .filter(field ->
                                                        !field.getName().startsWith("$"))
                                                .forEach(field -> events.add(new SimpleConditionEvent(
                                                        field,
                                                        Set.of("[B", "[I")
                                                                .contains(field.getRawType()
                                                                        .getName()),
                                                        field.getFullName())));
                                    }
                                })),
                border(
                        "the application knows no engine, storage, adapter or technology",
                        "KnowsSpark",
                        root -> usesOnly(root, "application", "~application..", "~domain..", "com.dynatrace.hash4j..")),
                border(
                        "the application's use cases never touch a hash",
                        "ReadsAHash",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".application..")
                                .and()
                                .resideOutsideOfPackages(root + ".application.port", root + ".application.memory")
                                .should()
                                .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                                        "is a store or its changes",
                                        access -> List.of(Store.class, Changes.class).stream()
                                                .anyMatch(access.getTargetOwner()::isEquivalentTo)))),
                border(
                        "the engine knows only the domain and its own port",
                        "KnowsTheStorage",
                        root -> usesOnly(
                                root,
                                "engine",
                                "~engine..",
                                "~domain..",
                                "~application.evaluation",
                                "~application.join",
                                "~application.limit",
                                "~application.order",
                                "~application.port",
                                "com.dynatrace.hash4j..",
                                "com.google.common.collect")),
                border(
                        "the storage knows no engine, adapter or database",
                        "KnowsTheEngine",
                        root -> usesOnly(
                                root,
                                "storage",
                                "~storage..",
                                "~application..",
                                "~domain..",
                                "java.nio.channels..",
                                "java.nio.file..",
                                "java.security",
                                "com.dynatrace.hash4j..",
                                "com.github.benmanes..",
                                "com.google.common.collect")),
                border(
                        "no adapter knows the stored format",
                        "KnowsTheFormat",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".adapters..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage(root + ".storage..")),
                border(
                        "only the Spark adapter and the launcher use the engine",
                        "KnowsTheEngine",
                        root -> noClasses()
                                .that()
                                .resideOutsideOfPackages(
                                        root + ".engine..", root + ".adapters.spark..", root + ".launcher..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage(root + ".engine..")),
                border(
                        "no adapter knows another",
                        "KnowsAnAdapter",
                        root -> slices().matching(root + ".adapters.(*)..")
                                .should()
                                .notDependOnEachOther()),
                border(
                        "no adapter knows the launcher",
                        "KnowsTheLauncher",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".adapters..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage(root + ".launcher..")),
                border(
                        "only the Spark adapter and the launcher's run package load Spark",
                        "KnowsSpark",
                        root -> noClasses()
                                .that()
                                .resideOutsideOfPackages(root + ".adapters.spark..", root + ".launcher.run..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage("org.apache.spark..")));
    }

    @ParameterizedTest
    @MethodSource("borders")
    void holdsAndCatchesABadExample(Border border) {
        border.rule().apply(PRODUCT).check(PRODUCT_CLASSES);

        assertThat(border.rule()
                        .apply(BAD)
                        .evaluate(new ClassFileImporter().importPackages(BAD))
                        .getFailureReport()
                        .getDetails())
                .anyMatch(violation -> violation.contains(border.catches()));
    }

    @Test
    void noPackageHasMoreThanTwentyFiveFiles() {
        assertThat(PRODUCT_CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .containsKey(PRODUCT + ".domain.sieve")
                .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(25));
    }

    private static Named<Border> border(String name, String catches, Function<String, ArchRule> rule) {
        return Named.of(name, new Border(rule, catches));
    }

    /** A tilde in an allowed package stands for the root. */
    private static ArchRule usesOnly(String root, String module, String... allowed) {
        return classes()
                .that()
                .resideInAPackage(root + "." + module + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(Stream.concat(
                                EVERYWHERE.stream(), Stream.of(allowed).map(name -> name.replace("~", root + ".")))
                        .toArray(String[]::new));
    }
}
