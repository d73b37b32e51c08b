package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.ledger.format.Attribution;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetsTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();
  private static final Command ASK =
      new Command.AllocateClaims(
          List.of(new ClaimDraft("ml", "a", null, Map.of(), new ClaimSpec(List.of(), List.of()))),
          null,
          false,
          0);

  private long now = -5 * SECOND;
  private final Budgets budgets =
      new Budgets(new BudgetSettings(60, Duration.ofSeconds(6)), () -> now);

  @Test
  void podsThatAreAppliedCountAndOtherObjectsDoNot() {
    PodManifest pod = PodManifest.of(null, "pod");
    Submission pods =
        of(
            "ml",
            new Command.ApplyObjects(List.of(), List.of(), List.of(pod), Precondition.NONE),
            false);
    Submission objects = of("ml", new Command.ApplyObjects(List.of(), Precondition.NONE), false);

    Submission ofAdmin = of("", pods.command(), false);
    budgets.charge(ofAdmin, false, 7 * SECOND);
    assertThat(budgets.refusalOf(ofAdmin)).isNull();
    budgets.charge(objects, false, 7 * SECOND);
    assertThat(budgets.refusalOf(pods)).isNull();
    budgets.charge(pods, false, 7 * SECOND);

    assertThat(budgets.refusalOf(pods)).hasMessageContaining("of searching");
    assertThat(budgets.refusalOf(objects)).isNull();
  }

  @Test
  void manyCheapClaimsInOneCommandCostNothingButHideNoCostlyOne() {
    ClaimDraft claim = ((Command.AllocateClaims) ASK).claims().get(0);
    Submission many =
        of(
            "ml",
            new Command.AllocateClaims(Collections.nCopies(1_000, claim), null, false, 0),
            false);

    IntStream.range(0, 1_000).forEach(each -> budgets.charge(many, false, SECOND / 40));
    assertThat(budgets.refusalOf(many)).isNull();
    IntStream.range(0, 100).forEach(each -> budgets.charge(many, false, SECOND / 10));

    assertThat(budgets.refusalOf(many)).isNotNull();
  }

  private static Submission of(String tenant, Command command, boolean dryRun) {
    return new Submission(tenant, command, dryRun, Attribution.LEDGER, null, null);
  }

  private int refusalsUntilTurnedAway() {
    int count = 0;
    for (; budgets.refusalOf(of("ml", ASK, false)) == null; count++) {
      budgets.charge(of("ml", ASK, false), true, 0);
    }
    return count;
  }

  @Test
  void aMinutesRefusalsAreEarnedBackSteadilyAndDoNotPileUp() {
    assertThat(refusalsUntilTurnedAway()).isEqualTo(60);
    now += 10 * SECOND;
    assertThat(refusalsUntilTurnedAway()).isEqualTo(10);
    now += 3_600 * SECOND;
    assertThat(refusalsUntilTurnedAway()).isEqualTo(60);
  }

  @Test
  void otherTenantsAndReleasesGoOn() {
    refusalsUntilTurnedAway();

    assertThat(budgets.refusalOf(of("research", ASK, false))).isNull();
    assertThat(
            budgets.refusalOf(
                of("ml", new Command.ReleaseClaim("ml", "a", Precondition.NONE), false)))
        .isNull();
  }

  @Test
  void costlyDryRunsUseUpTheWritersTimeAndOrdinaryDecisionsDoNot() {
    IntStream.range(0, 100_000)
        .forEach(each -> budgets.charge(of("ml", ASK, true), true, 1_000_000));
    assertThat(budgets.refusalOf(of("ml", ASK, false))).isNull();

    budgets.charge(of("ml", ASK, true), false, 7 * SECOND);

    assertThat(budgets.refusalOf(of("ml", ASK, false)))
        .hasMessageContaining("6000 ms of searching");
  }
}
