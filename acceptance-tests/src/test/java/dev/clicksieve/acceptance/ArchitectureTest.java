package dev.clicksieve.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule holds for the product, and is shown to catch the classes below {@code bad}, which mirror its packages. */
class ArchitectureTest {
    private static final String PRODUCT = "dev.clicksieve";
    private static final String BAD = "dev.clicksieve.acceptance.bad";
    private static final JavaClasses PRODUCT_CLASSES = new ClassFileImporter()
            .importPackages(
                    PRODUCT + ".domain", PRODUCT + ".application", PRODUCT + ".adapters", PRODUCT + ".launcher");

    private static final String IMPURE =
            "java\\.(time\\..*\\.(now|system\\w*)|lang\\.System\\.(currentTimeMillis|nanoTime|get\\w+|out|err)|.*\\.(getDefault|defaultCharset))(\\(.*)?"
                    + "|java\\.lang\\.String\\.(toLowerCase|toUpperCase|getBytes)\\(\\)|java\\.io\\.(File|RandomAccess).*";

    static Stream<Named<Function<String, ArchRule>>> rules() {
        return Stream.of(
                Named.of(
                        "the domain uses only the JDK's pure parts and in-memory libraries",
                        root -> classes()
                                .that()
                                .resideInAPackage(root + ".domain..")
                                .should()
                                .onlyDependOnClassesThat()
                                .resideInAnyPackage(
                                        root + ".domain..",
                                        "",
                                        "java.lang..",
                                        "java.util..",
                                        "java.time..",
                                        "java.math",
                                        "java.io",
                                        "java.nio",
                                        "java.nio.charset",
                                        "java.text",
                                        "com.ibm.icu.text",
                                        "org.jspecify..",
                                        "io.vavr..",
                                        "tools.jackson.core..",
                                        "com.google.re2j",
                                        "com.dynatrace.hash4j..",
                                        "com.hankcs..",
                                        "inet.ipaddr..")),
                Named.of(
                        "the domain has no files, clock, or default zone, locale or charset",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".domain..")
                                .should()
                                .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                                        "is impure",
                                        access ->
                                                access.getTarget().getFullName().matches(IMPURE)))),
                Named.of(
                        "the application knows no adapter and no technology",
                        root -> classes()
                                .that()
                                .resideInAPackage(root + ".application..")
                                // It keeps temporary files, which no port could make any plainer.
                                .and()
                                .haveNameNotMatching(".*\\.ExternalSort(\\$.*)?")
                                .should()
                                .onlyDependOnClassesThat()
                                .resideInAnyPackage(
                                        root + ".application..",
                                        root + ".domain..",
                                        "",
                                        "java.lang..",
                                        "java.util..",
                                        "java.time..",
                                        "java.math",
                                        "java.io",
                                        "java.nio",
                                        "java.nio.charset",
                                        "org.jspecify..",
                                        "io.vavr..",
                                        "com.github.benmanes..")),
                Named.of(
                        "no adapter knows another",
                        root -> slices().matching(root + ".adapters.(*)..")
                                .should()
                                .notDependOnEachOther()),
                Named.of(
                        "no adapter knows the launcher",
                        root -> noClasses()
                                .that()
                                .resideInAPackage(root + ".adapters..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage(root + ".launcher..")),
                Named.of(
                        "only the Spark adapter and the launcher's run package load Spark",
                        root -> noClasses()
                                .that()
                                .resideOutsideOfPackages(root + ".adapters.spark..", root + ".launcher.run..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAPackage("org.apache.spark..")));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void holdsAndCatchesABadExample(Function<String, ArchRule> rule) {
        rule.apply(PRODUCT).check(PRODUCT_CLASSES);
        assertThat(rule.apply(BAD)
                        .evaluate(new ClassFileImporter().importPackages(BAD))
                        .hasViolation())
                .isTrue();
    }
}
