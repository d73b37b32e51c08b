package dev.shareledger.command.writer;

import dev.shareledger.store.SetupException;
import java.time.Duration;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What one tenant may cost one cluster. Each budget holds a minute's worth.
 *
 * @param refusals recorded in a minute
 * @param writerTime in a minute, counting only what each decision takes beyond an ordinary one's
 *     time
 */
public record BudgetSettings(
    @DefaultValue("1200") int refusals, @DefaultValue("15s") Duration writerTime) {
  public BudgetSettings {
    if (refusals < 1 || writerTime.toMillis() < 1) {
      throw new SetupException(
          "SHARELEDGER_BUDGET_REFUSALS is "
              + refusals
              + " and SHARELEDGER_BUDGET_WRITER_TIME is "
              + writerTime.toMillis()
              + "ms; both must be at least 1.");
    }
  }
}
