package dev.shareledger.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureIT {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.shareledger");
  private static final Set<String> UNPREDICTABLE =
      Set.of("now", "currentTimeMillis", "nanoTime", "random", "randomUUID", "shuffle", "getenv");

  private static String part(String name) {
    return "dev.shareledger." + name + "..";
  }

  @ParameterizedTest
  @CsvSource({
    "domain, domain",
    "manifests, domain",
    "ledger, domain",
    "store, domain ledger",
    "web, domain ledger store",
    "command, domain manifests ledger store web",
    "projection, domain ledger store web",
    "audit, domain manifests ledger store web",
    "cli, domain manifests ledger",
    "mirror, domain manifests cli",
    "benchmark, domain manifests ledger cli"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String below) {
    Set<String> allowed = new HashSet<>(List.of(below.split(" ")));
    allowed.add(module);
    noClasses()
        .that()
        .resideInAPackage(part(module))
        .should()
        .dependOnClassesThat(
            DescribedPredicate.describe(
                "are in a module other than " + allowed,
                type ->
                    type.getName().startsWith("dev.shareledger.")
                        && !allowed.contains(type.getName().split("\\.")[2])))
        .check(PRODUCT);
  }

  @Test
  void theCommandLineUsesOnlyThePartOfManifestsThatNeedsNoCel() {
    noClasses()
        .that()
        .resideInAPackage(part("cli"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.shareledger\\.manifests\\.(?!document\\.|ManifestException).*")
        .check(PRODUCT);
  }

  @Test
  void theDomainUsesNoFrameworkAndNoInputOrOutput() {
    classes()
        .that()
        .resideInAPackage(part("domain"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            part("domain"),
            "java.lang..",
            "java.math",
            "java.time..",
            "java.util",
            "java.util.function",
            "java.util.stream",
            "java.util.regex",
            "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theDomainHasNoClockAndNoRandomness() {
    noClasses()
        .that()
        .resideInAPackage(part("domain"))
        .should()
        .callMethodWhere(
            DescribedPredicate.<JavaMethodCall>describe(
                "the answer is unpredictable",
                call ->
                    call.getTargetOwner().getName().startsWith("java.")
                        && UNPREDICTABLE.contains(call.getName())))
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching("java\\..*(Random|Clock|Thread)")
        .check(PRODUCT);
  }

  @Test
  void thePartsOfTheStateDoNotUseEachOther() {
    slices()
        .matching("dev.shareledger.domain.(*)..")
        .that(
            DescribedPredicate.describe(
                "are parts",
                slice ->
                    Set.of("inventory", "claim", "freeze", "node", "quota")
                        .contains(slice.getNamePart(1))))
        .should()
        .notDependOnEachOther()
        .check(PRODUCT);
  }

  @Test
  void theFormatOfTheLogNeedsNoServer() {
    noClasses()
        .that()
        .resideInAPackage(part("ledger"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.sql..",
            "java.net..",
            "java.nio.file..",
            "org.springframework..",
            "org.axonframework..",
            "org.apache.kafka..")
        .check(PRODUCT);
  }
}
