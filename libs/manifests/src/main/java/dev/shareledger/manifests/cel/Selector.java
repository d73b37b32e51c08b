package dev.shareledger.manifests.cel;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.SelectorEngine.Verdict;
import dev.shareledger.manifests.document.Excerpt;
import java.util.Map;

/** The outcome of compiling one expression. */
sealed interface Selector {
  Verdict evaluate(String driver, Device device);

  /** An expression that did not compile. */
  record Invalid(String problem) implements Selector {
    @Override
    public Verdict evaluate(String driver, Device device) {
      return new Verdict(false, "the expression " + problem, 1);
    }
  }

  /** An expression that can be run. */
  record Compiled(CelRuntime.Program program, StepMeter.Plan plan) implements Selector {
    @Override
    public Verdict evaluate(String driver, Device device) {
      StepMeter meter = new StepMeter(plan);
      Object result = null;
      String error = null;
      try {
        result = program.trace(Map.of(DeviceView.NAME, DeviceView.of(driver, device)), meter);
      } catch (StepMeter.OutOfSteps e) {
        error = e.getMessage();
      } catch (CelEvaluationException | RuntimeException e) {
        error = describe(e);
      }
      if (error == null && !(result instanceof Boolean)) {
        error = "the result must be true or false, not " + Excerpt.quoted(String.valueOf(result));
      }
      return new Verdict(error == null && Boolean.TRUE.equals(result), error, meter.steps());
    }

    private static String describe(Exception failure) {
      // CEL wraps what a function throws in a message that says only which function it was.
      Throwable cause = failure.getCause();
      String message =
          cause instanceof IllegalArgumentException || cause instanceof ArithmeticException
              ? cause.getMessage()
              : failure.getMessage();
      return Excerpt.sentence(message).replaceFirst("^evaluation error( at [^ ]*)?: ", "");
    }
  }
}
