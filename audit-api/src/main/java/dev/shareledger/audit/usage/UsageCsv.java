package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Goods;
import dev.shareledger.domain.value.Times;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A whole usage report as RFC 4180 CSV that a spreadsheet opens as it is meant. */
final class UsageCsv {
  static final String MEDIA_TYPE = "text/csv;charset=UTF-8";

  // Without it, Excel takes the file to be in the system's old code page.
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final MathContext SPREADSHEET_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
  private static final String MONTH =
      "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)";
  // What a spreadsheet would run as a formula, or turn into a number, date or truth value.
  private static final Pattern NOT_TEXT =
      Pattern.compile(
          "(?is)[^\\p{L}\\d].*|\\d[\\d.:/,e+-]*|true|false|\\d+[-./]?"
              + MONTH
              + "[-./\\d]*|"
              + MONTH
              + "[-./]?\\d[-./\\d]*");

  private final Writer out;
  private final String window;
  private final Goods goods;

  private UsageCsv(Writer out, Span span, Goods goods) {
    this.goods = goods;
    this.out = out;
    window = span.from() + "," + span.to();
  }

  static void write(
      Writer out, UsageReport report, UsageQuery query, Span span, List<Gaps.Gap> gaps)
      throws IOException {
    List<Dimension> groupBy = query.groupBy();
    UsageCsv csv = new UsageCsv(out, span, query.goods());
    String headings =
        groupBy.stream()
            .map(dimension -> text(dimension.toString()))
            .collect(Collectors.joining(","));
    out.append(BYTE_ORDER_MARK)
        .append("from,to,line,")
        .append(headings)
        .append(",resource,unit,hours\r\n");
    for (Map.Entry<String, UsageReport.Line> row : report.rows().entrySet()) {
      csv.write(
          "usage,"
              + UsageReport.valuesOf(row.getKey()).stream()
                  .map(value -> value.map(UsageCsv::text).orElse(""))
                  .collect(Collectors.joining(",")),
          row.getValue());
    }
    for (Map.Entry<String, UsageReport.Line> total : report.totals().entrySet()) {
      csv.write(total.getKey() + ",".repeat(groupBy.size()), total.getValue());
    }
    for (Gaps.Gap gap : gaps) {
      Instant from = gap.from().isBefore(span.from()) ? span.from() : gap.from();
      Instant to = requireNonNull(Times.earlier(gap.to(), span.to()));
      BigDecimal hours =
          BigDecimal.valueOf(Math.max(0, Duration.between(from, to).toNanos()))
              .divide(Accrued.HOUR_NANOS, Accrued.SCALE, RoundingMode.HALF_EVEN);
      out.append(
          from
              + ","
              + to
              + ",gap,"
              + ",".repeat(groupBy.size())
              + text(gap.cause())
              + ",,"
              + number(hours)
              + "\r\n");
    }
  }

  private void write(String group, UsageReport.Line line) throws IOException {
    if (goods == Goods.DEVICES) {
      write(group, "devices", "device", line.deviceHours());
    }
    for (Map.Entry<String, UsageReport.Amount> amount : line.capacity().entrySet()) {
      write(group, text(amount.getKey()), amount.getValue().unit(), amount.getValue().hours());
    }
  }

  private void write(String group, String capacity, String unit, BigDecimal hours)
      throws IOException {
    out.append(String.join(",", window, group, capacity, unit, number(hours))).append("\r\n");
  }

  /** An apostrophe makes a spreadsheet keep the cell as text. Quotes alone do not. */
  static String text(String value) {
    return "\""
        + (NOT_TEXT.matcher(value).matches() ? "'" : "")
        + value.replace("\"", "\"\"")
        + "\"";
  }

  /** A spreadsheet keeps 15 digits, and would cut off the rest without rounding. */
  static String number(BigDecimal value) {
    return UsageReport.plain(value.round(SPREADSHEET_DIGITS));
  }
}
