package dev.shareledger.cli.output;

import dev.shareledger.cli.json.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Short texts for values that several verbs print. */
public final class Cells {
  private static final Pattern FRACTION = Pattern.compile("\\.\\d+(?=Z$)");

  private Cells() {}

  /** Amounts or labels: {@code memory=10Gi,cores=2}. */
  public static String pairs(Json map) {
    StringJoiner pairs = new StringJoiner(",");
    map.fields().forEach((name, value) -> pairs.add(name + "=" + value.text()));
    return pairs.toString();
  }

  public static String join(Json list, Function<Json, String> cell) {
    return list.items().stream().map(cell).collect(Collectors.joining(","));
  }

  /** What a share holds. An exclusive device is held whole, whatever was asked for. */
  public static String granted(Json share) {
    if (share.get("adminAccess").isTrue()) {
      return "admin-access";
    }
    return share.get("shared").isTrue() ? pairs(share.get("granted")) : "whole";
  }

  /** The node of a device in a report, or which nodes reach it if it is not one node's own. */
  public static String reach(Json device) {
    if (device.get("nodeSelector").isPresent()) {
      return "<selected>";
    }
    return device.get("allNodes").isTrue() ? "<all>" : device.text("node");
  }

  /** A count of bytes that no suffix divides, such as 70% of 208Gi, in the unit of its total. */
  public static String amount(String amount, String total) {
    int power =
        total.matches("\\d+[KMGTPE]i") ? "KMGTPE".indexOf(total.charAt(total.length() - 2)) + 1 : 0;
    if (power == 0 || !amount.matches("-?\\d{7,}")) {
      return amount;
    }
    BigDecimal scaled =
        new BigDecimal(amount).divide(BigDecimal.valueOf(1024).pow(power), new MathContext(5));
    return "~" + scaled.stripTrailingZeros().toPlainString() + total.substring(total.length() - 2);
  }

  /** Such as {@code 1 device} or {@code 40,000 devices}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A UTC time, to the second. */
  public static String time(Json time) {
    return FRACTION.matcher(time.text()).replaceFirst("");
  }
}
