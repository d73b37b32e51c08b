package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Palette;
import dev.shareledger.audit.console.page.Segment;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.page.Words;
import dev.shareledger.domain.device.QualifiedNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A device as one bar for each of its capacities.
 *
 * @param notes what keeps it from being plainly usable
 */
public record DeviceBar(Doc device, List<Bar> bars, List<Note> notes) {
  /**
   * One capacity. When more is granted than there is, the bar is as long as what is granted.
   *
   * @param limit where the total ends, in percent
   * @param spoken the same in words, for those who do not see it
   */
  public record Bar(
      List<Segment> segments, double limit, boolean blocked, String figures, String spoken) {}

  /** A badge. */
  public record Note(String tone, String text) {}

  static DeviceBar of(Visit visit, Doc device, Palette palette) {
    List<Doc> shares =
        device.list("shares").stream()
            .filter(share -> !share.is("adminAccess"))
            .sorted(Comparator.comparing(share -> share.text("tenant")))
            .toList();
    Map<String, Doc> capacities = device.map("capacity");
    List<Bar> bars = new ArrayList<>();
    capacities.forEach(
        (name, total) -> bars.add(bar(visit, device, name, total.text(), shares, palette)));
    if (bars.isEmpty()) {
      bars.add(
          bar(
              visit,
              device,
              "",
              Integer.toString(device.is("shareable") ? Math.max(1, shares.size()) : 1),
              shares,
              palette));
    }
    List<Note> notes = new ArrayList<>();
    if (bars.stream().anyMatch(bar -> bar.limit() < 100)) {
      notes.add(new Note("bad", "Overcommitted"));
    }
    if (device.has("obstacle")) {
      notes.add(new Note("warn", obstacle(device.text("obstacle"))));
    }
    return new DeviceBar(device, bars, notes);
  }

  /** The notes that all of several devices have, which are then said once. */
  public static List<Note> common(List<DeviceBar> devices) {
    return devices.size() < 2
        ? List.of()
        : devices.get(0).notes().stream()
            .filter(note -> devices.stream().allMatch(each -> each.notes().contains(note)))
            .toList();
  }

  private static boolean isUnknown(Doc share) {
    return share.text("state").equals("Unknown");
  }

  private static String obstacle(String rule) {
    return switch (rule) {
      case "lost" -> "Node lost or drained";
      case "node" -> "Node unschedulable";
      case "pool" -> "Pool incomplete";
      case "taint" -> "Tainted";
      case "counter" -> "Another partition is in use";
      default -> Words.spaced(rule);
    };
  }

  /** A capacity may be named with its driver's domain or without. */
  private static BigDecimal amountOf(Doc share, String driver, String capacity, BigDecimal total) {
    if (capacity.isEmpty()) {
      return BigDecimal.ONE;
    }
    return share.map("granted").entrySet().stream()
        .filter(
            each ->
                QualifiedNames.canonical(driver, each.getKey())
                    .equals(QualifiedNames.canonical(driver, capacity)))
        .map(each -> Words.value(each.getValue().text()))
        .findAny()
        .orElse(share.is("shared") ? BigDecimal.ZERO : total);
  }

  private static Bar bar(
      Visit visit,
      Doc device,
      String capacity,
      String quantity,
      List<Doc> shares,
      Palette palette) {
    BigDecimal total = Words.value(quantity);
    List<BigDecimal> amounts =
        shares.stream()
            .map(share -> amountOf(share, device.text("driver"), capacity, total))
            .toList();
    BigDecimal granted = amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal length = total.max(granted);
    List<Segment> segments = new ArrayList<>();
    double from = 0;
    for (int at = 0; at < shares.size(); at++) {
      Doc share = shares.get(at);
      double width = Words.percent(amounts.get(at), length);
      String title =
          share.text("tenant")
              + "/"
              + share.text("claim")
              + (capacity.isEmpty() ? "" : " " + Words.amount(amounts.get(at), quantity))
              + ", "
              + share.text("state");
      segments.add(
          new Segment(
              from,
              width,
              palette.of(share.text("tenant")),
              isUnknown(share),
              share.text("tenant"),
              title,
              visit.share(share.text("id"))));
      from += width;
    }
    BigDecimal left = total.subtract(granted);
    String figures =
        capacity.isEmpty()
            ? Words.count(shares.size(), "holder")
            : Words.amount(left.abs(), quantity)
                + (left.signum() < 0
                    ? " over "
                    : device.has("obstacle") ? " idle of " : " free of ")
                + Words.amount(quantity)
                + (device.map("capacity").size() > 1 ? " " + capacity : "");
    return new Bar(
        segments,
        left.signum() < 0 ? Math.min(99, Words.percent(total, length)) : 100,
        device.has("obstacle"),
        figures,
        segments.stream().map(Segment::title).collect(Collectors.joining("; ")));
  }
}
