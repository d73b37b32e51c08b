package dev.shareledger.command.writer;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tenant's flood away before it is decided, so that it can neither fill the log with
 * refusals nor keep the writer searching. Giving something back is never turned away.
 */
final class Budgets {
  private static final long MINUTE_NANOS = Duration.ofMinutes(1).toNanos();
  private static final long ORDINARY_NANOS = Duration.ofMillis(2).toNanos();
  private static final long FURTHER_ITEM_NANOS = ORDINARY_NANOS / 10;
  // One turn, or padding a costly claim with cheap ones would buy it time.
  private static final long MAX_ORDINARY_NANOS = Duration.ofMillis(25).toNanos();
  private static final int MAX_REMEMBERED = 10_000;

  /** For each budget, when all that was spent of it will have been earned back. */
  private static final class Debt {
    long refusalsPaidNanos;
    long timePaidNanos;

    Debt(long nowNanos) {
      refusalsPaidNanos = nowNanos;
      timePaidNanos = nowNanos;
    }
  }

  private final BudgetSettings settings;
  private final LongSupplier nanos;
  private final Map<String, Debt> debts = new HashMap<>();

  Budgets(BudgetSettings settings, LongSupplier nanos) {
    this.settings = settings;
    this.nanos = nanos;
  }

  private static boolean asksForRoom(Submission submission) {
    Command command = submission.command();
    return command instanceof Command.AllocateClaim
        || command instanceof Command.AllocateClaims
        || command instanceof Command.AllocateFromTemplate
        || command instanceof ShareCommand.ResizeClaim
        || command instanceof ShareCommand.MigrateClaim
        || command instanceof PodCommand.PlacePod
        || command instanceof PodCommand.ResizePod
        || command instanceof PodCommand.Nominate
        // An admin applies for no one tenant.
        || (command instanceof Command.ApplyObjects apply
            && !apply.pods().isEmpty()
            && !submission.tenant().isEmpty());
  }

  /** Asking for many things in one command saves work, and must not count as a costly search. */
  private static long ordinaryNanos(Command command) {
    int items = 1;
    if (command instanceof Command.AllocateClaims several) {
      items = several.claims().size();
    } else if (command instanceof Command.ApplyObjects apply) {
      items = apply.manifests().size() + apply.claims().size() + apply.pods().size();
    }
    return Math.min(MAX_ORDINARY_NANOS, ORDINARY_NANOS + FURTHER_ITEM_NANOS * (items - 1));
  }

  /** Why a command must wait, or null if it need not. */
  @Nullable Problem refusalOf(Submission submission) {
    return asksForRoom(submission) ? refusalOf(submission.tenant()) : null;
  }

  private synchronized @Nullable Problem refusalOf(String tenant) {
    Debt debt = debts.get(tenant);
    long limit = debt == null ? 0 : nanos.getAsLong() + MINUTE_NANOS;
    if (debt == null || (debt.refusalsPaidNanos - limit < 0 && debt.timePaidNanos - limit < 0)) {
      return null;
    }
    return Problem.overloaded(
        "Tenant "
            + Problem.quoted(tenant)
            + (debt.refusalsPaidNanos - limit >= 0
                ? " has had its "
                    + settings.refusals()
                    + " refusals of the last minute. Nothing was decided. Ask less often, or wait for room with queue=true."
                : " has had its "
                    + settings.writerTime().toMillis()
                    + " ms of searching of the last minute. Nothing was decided. Ask less often, or for something simpler."));
  }

  void charge(Submission submission, boolean refused, long tookNanos) {
    boolean recorded = refused && !submission.dryRun();
    long beyondNanos = Math.max(0, tookNanos - ordinaryNanos(submission.command()));
    if ((recorded || beyondNanos > 0) && asksForRoom(submission)) {
      charge(
          submission.tenant(),
          recorded ? MINUTE_NANOS / settings.refusals() : 0,
          (long) (beyondNanos * (double) MINUTE_NANOS / settings.writerTime().toNanos()));
    }
  }

  private synchronized void charge(String tenant, long refusalNanos, long timeNanos) {
    long now = nanos.getAsLong();
    if (debts.size() >= MAX_REMEMBERED && !debts.containsKey(tenant)) {
      debts
          .values()
          .removeIf(debt -> debt.refusalsPaidNanos - now <= 0 && debt.timePaidNanos - now <= 0);
    }
    Debt debt = debts.computeIfAbsent(tenant, unused -> new Debt(now));
    debt.refusalsPaidNanos = now + Math.max(0, debt.refusalsPaidNanos - now) + refusalNanos;
    debt.timePaidNanos = now + Math.max(0, debt.timePaidNanos - now) + timeNanos;
  }
}
