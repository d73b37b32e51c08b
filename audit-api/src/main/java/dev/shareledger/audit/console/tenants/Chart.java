package dev.shareledger.audit.console.tenants;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What was held of one capacity, step by step.
 *
 * @param heights in percent of the peak
 */
public record Chart(
    String title, String peak, String mean, List<Double> heights, List<String> labels) {
  static Chart of(Doc series, Instant from, Instant to) {
    List<BigDecimal> values =
        series.list("averages").stream().map(each -> Words.value(each.text())).toList();
    BigDecimal peak = Collections.max(values);
    // An average need not divide by any suffix, so what tells bytes is the name or any that does.
    String like =
        series.text("capacity").contains("memory")
                || series.list("averages").stream().anyMatch(each -> each.text().endsWith("i"))
            ? "Gi"
            : "";
    BigDecimal mean =
        values.stream()
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL64);
    Duration step = Duration.between(from, to).dividedBy(values.size());
    return new Chart(
        Words.spaced(series.text("capacity")) + " of " + series.text("driver"),
        Words.amount(peak, like),
        Words.amount(mean, like),
        values.stream().map(value -> Words.percent(value, peak)).toList(),
        IntStream.range(0, values.size())
            .mapToObj(
                at ->
                    Words.time(from.plus(step.multipliedBy(at)))
                        + ": "
                        + Words.amount(values.get(at), like))
            .toList());
  }
}
