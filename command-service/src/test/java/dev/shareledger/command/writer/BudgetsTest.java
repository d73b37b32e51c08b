package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.ledger.format.Attribution;
import java.time.Duration;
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
