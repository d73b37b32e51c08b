package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Palette;
import dev.shareledger.audit.console.page.Segment;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.page.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who held what between two times. Each device has as many lanes as it had holders at once. */
public record Timeline(
    Instant from, Instant to, Map<String, List<List<Segment>>> lanes, Palette palette) {
  private static final double THINNEST = 0.4;

  /** The shares are in the order of their grants. It starts no earlier than the first of them. */
  static Timeline of(Visit visit, List<Doc> shares, Instant earliest, Instant to) {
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
    shares.forEach(share -> timeline.add(visit, share));
    return timeline;
  }

  private void add(Visit visit, Doc share) {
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
            visit.share(share.text("id")));
    List<List<Segment>> ofDevice =
        lanes.computeIfAbsent(share.text("device"), unused -> new ArrayList<>());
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
