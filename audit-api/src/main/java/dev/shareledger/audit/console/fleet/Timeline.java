package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Palette;
import dev.shareledger.audit.console.page.Segment;
import dev.shareledger.audit.console.page.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Who held what between two times. Each device has as many lanes as it had holders at once. */
public record Timeline(
    Instant from, Instant to, Map<String, List<List<Segment>>> lanes, Palette palette) {
  private static final double THINNEST = 0.4;

  /** The shares are in the order of their grants. It starts no earlier than the first of them. */
  static Timeline of(
      UnaryOperator<String> urlOfShare, List<Doc> shares, Instant earliest, Instant to) {
    Instant first =
        shares.stream()
            .map(share -> Instant.parse(share.text("from")))
            .min(Instant::compareTo)
            .orElse(earliest);
    Instant from = first.isAfter(earliest) && first.isBefore(to) ? first : earliest;
    Timeline timeline =
        new Timeline(
            from,
            to,
            new TreeMap<>(),
            new Palette(shares.stream().map(share -> share.text("tenant"))));
    for (Doc share : shares) {
      timeline.add(deviceOf(share, shares), share, urlOfShare.apply(share.text("id")));
    }
    return timeline;
  }

  /** A device's name is unique only within its pool, and a pool's only within its driver. */
  private static String deviceOf(Doc share, List<Doc> all) {
    String device = share.text("device");
    List<Doc> namesakes =
        all.stream().filter(other -> other.member("device").text().equals(device)).toList();
    if (differ(namesakes, "driver")) {
      return share.text("driver") + "/" + share.text("pool") + "/" + device;
    }
    return differ(namesakes, "pool") ? share.text("pool") + "/" + device : device;
  }

  private static boolean differ(List<Doc> shares, String member) {
    return shares.stream().map(share -> share.member(member).text()).distinct().count() > 1;
  }

  private void add(String device, Doc share, String url) {
    double start = Math.min(100 - THINNEST, percent(Instant.parse(share.text("from"))));
    double end = share.has("to") ? percent(Instant.parse(share.text("to"))) : 100;
    String holder = share.text("tenant") + "/" + share.text("claim");
    Segment segment =
        new Segment(
            start,
            Math.max(THINNEST, end - start),
            palette.of(share.text("tenant")),
            share.text("state").equals("Unknown"),
            holder,
            holder
                + ": "
                + Words.granted(share)
                + ", from "
                + Words.time(share.text("from"))
                + (share.has("to") ? " to " + Words.time(share.text("to")) : ""),
            url);
    List<List<Segment>> ofDevice = lanes.computeIfAbsent(device, unused -> new ArrayList<>());
    for (List<Segment> lane : ofDevice) {
      Segment last = lane.get(lane.size() - 1);
      if (last.from() + last.width() <= start) {
        lane.add(segment);
        return;
      }
    }
    ofDevice.add(new ArrayList<>(List.of(segment)));
  }

  private double percent(Instant time) {
    return Words.percent(
        BigDecimal.valueOf(Duration.between(from, time).toMillis()),
        BigDecimal.valueOf(Duration.between(from, to).toMillis()));
  }

  public Instant middle() {
    return from.plus(Duration.between(from, to).dividedBy(2));
  }
}
