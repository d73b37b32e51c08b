package dev.shareledger.manifests.cel;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The steps of functions that can do much more work than the size of their operands. */
final class CallCosts {
  private static final int STEPS_PER_COMPILED_INSTRUCTION = 4;
  private static final int COMPARISONS_PER_SORTED_ITEM = 16;
  private static final int STEPS_TO_PARSE = 20;

  private static final Map<String, ToLongFunction<List<Object>>> COSTS =
      Map.ofEntries(
          Map.entry("contains", CallCosts::everyPair),
          Map.entry("indexOf", CallCosts::everyPair),
          Map.entry("lastIndexOf", CallCosts::everyPair),
          Map.entry("sets.contains", CallCosts::everyPair),
          Map.entry("sets.equivalent", CallCosts::everyPair),
          Map.entry("sets.intersects", CallCosts::everyPair),
          Map.entry("join", CallCosts::everyPair),
          Map.entry("split", operands -> everyPair(operands) + length(operands.get(0))),
          Map.entry(
              "replace",
              operands ->
                  everyPair(operands)
                      + length(operands.get(0)) * (1 + StepMeter.size(operands.get(2)))),
          Map.entry("distinct", operands -> everyPair(List.of(operands.get(0), operands.get(0)))),
          Map.entry(
              "sort", operands -> COMPARISONS_PER_SORTED_ITEM * StepMeter.size(operands.get(0))),
          Map.entry(
              "lists.range",
              operands -> operands.get(0) instanceof Long end ? Math.max(end, 0) : 0),
          // These go over their text several times, and can make an object of each character.
          Map.entry("url", CallCosts::parsing),
          Map.entry("isURL", CallCosts::parsing),
          Map.entry("getQuery", CallCosts::parsing),
          Map.entry("validate", CallCosts::parsing),
          Map.entry("matches", operands -> search(operands, 1)),
          Map.entry("find", operands -> search(operands, 1)),
          // Each match may have looked ahead to the end of the text.
          Map.entry("findAll", operands -> search(operands, 1 + StepMeter.size(operands.get(0)))));

  private CallCosts() {}

  static boolean isCostly(String function) {
    return COSTS.containsKey(function);
  }

  static long of(String function, List<Object> operands) {
    return requireNonNull(COSTS.get(function)).applyAsLong(operands);
  }

  /** What a call costs however small its operands are. */
  static long least(String function) {
    return isCostly(function) ? of(function, List.of("", "", "")) : 0;
  }

  private static long everyPair(List<Object> operands) {
    return operands.size() < 2
        ? 0
        : StepMeter.size(operands.get(0)) * StepMeter.size(operands.get(1));
  }

  private static long parsing(List<Object> operands) {
    long size = StepMeter.size(operands.get(operands.size() - 1));
    return STEPS_TO_PARSE + StepMeter.CHARACTERS_PER_STEP * size;
  }

  private static long search(List<Object> operands, long passes) {
    long instructions =
        operands.get(1) instanceof String pattern ? Regexes.checkedSize(pattern) : 0;
    return instructions
        * (STEPS_PER_COMPILED_INSTRUCTION + passes * (1 + length(operands.get(0)) / 2));
  }

  private static long length(Object operand) {
    return operand instanceof String text ? text.length() : 0;
  }
}
