package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Goods;
import dev.shareledger.ledger.format.LedgerJson;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** One page of a usage report. Figures are text, since a JSON reader would round a number. */
final class UsageJson {
  private UsageJson() {}

  static byte[] write(
      UsageReport report, UsageQuery query, Span span, List<String> keys, @Nullable String next) {
    List<Dimension> groupBy = query.groupBy();
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          out.writeStringProperty("from", span.from().toString());
          out.writeStringProperty("to", span.to().toString());
          out.writePOJOProperty("groupBy", groupBy.stream().map(Dimension::toString).toList());
          out.writeNumberProperty("rows", report.rows().size());
          out.writeArrayPropertyStart("items");
          for (String key : keys) {
            out.writeStartObject();
            List<Optional<String>> values = UsageReport.valuesOf(key);
            for (int i = 0; i < values.size(); i++) {
              out.writeStringProperty(groupBy.get(i).toString(), values.get(i).orElse(null));
            }
            writeFigures(out, requireNonNull(report.rows().get(key)), query.goods());
            out.writeEndObject();
          }
          out.writeEndArray();
          out.writeStringProperty("next", next);
          if (!report.totals().isEmpty()) {
            out.writeObjectPropertyStart("totals");
            report
                .totals()
                .forEach(
                    (name, line) -> {
                      writeFigures(out.writeObjectPropertyStart(name), line, query.goods());
                      out.writeEndObject();
                    });
            out.writeEndObject();
          }
          out.writeEndObject();
        });
  }

  private static void writeFigures(JsonGenerator out, UsageReport.Line line, Goods goods) {
    if (goods == Goods.DEVICES) {
      out.writeStringProperty("deviceHours", UsageReport.plain(line.deviceHours()));
    }
    out.writeObjectPropertyStart("capacityHours");
    line.capacity()
        .forEach(
            (name, amount) ->
                out.writeStringProperty(name, UsageReport.plain(amount.hours()) + amount.unit()));
    out.writeEndObject();
    out.writeObjectPropertyStart("capacitySeconds");
    line.capacity()
        .forEach(
            (name, amount) -> out.writeStringProperty(name, UsageReport.plain(amount.seconds())));
    out.writeEndObject();
  }
}
