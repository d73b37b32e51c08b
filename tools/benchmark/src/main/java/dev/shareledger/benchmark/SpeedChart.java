package dev.shareledger.benchmark;

import java.util.List;
import java.util.Locale;

/** Draws each standing as a bar, against one line for all targets. */
final class SpeedChart {
  private static final int LEFT = 290;
  private static final int TARGET = 200;
  private static final int ROW = 26;
  private static final double LONGEST = 2;

  private SpeedChart() {}

  static String svg(List<Standings.Standing> standings) {
    int bottom = ROW * (standings.size() + 1);
    StringBuilder svg = new StringBuilder();
    svg.append(
        String.format(
            Locale.ROOT,
            """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 %1$d" font-family="sans-serif" font-size="13" role="img">
        <title>Each measure as a share of its target; longer is better</title>
        <rect width="800" height="%1$d" fill="#fff"/>
        <text x="%2$d" y="18" text-anchor="middle">Target</text>
        """,
            bottom + ROW / 2,
            LEFT + TARGET));
    int top = ROW;
    for (Standings.Standing each : standings) {
      Standings.Spread spread = each.spread();
      svg.append(
          String.format(
              Locale.ROOT,
              """
          <text x="%1$d" y="%2$d" text-anchor="end">%3$s</text>
          <rect x="%4$d" y="%5$d" width="%6$d" height="18" fill="%7$s"/>
          <path d="M%8$d %9$dH%10$d" stroke="#171b26" stroke-width="2"/>
          <text x="700" y="%2$d">%11$s, %12$s</text>
          """,
              LEFT - 10,
              top + 17,
              each.target().words(),
              LEFT,
              top + 4,
              length(each, spread.median()),
              each.isMet() ? "#6fd0b2" : "#f7b267",
              LEFT + length(each, spread.low()),
              top + 13,
              LEFT + length(each, spread.high()),
              Standings.plain(spread.median()),
              each.isMet() ? "met" : "missed"));
      top += ROW;
    }
    return svg
        + "<path d=\"M"
        + (LEFT + TARGET)
        + " 24V"
        + bottom
        + "\" stroke=\"#171b26\" stroke-dasharray=\"4\"/>\n</svg>\n";
  }

  private static long length(Standings.Standing standing, double value) {
    return Math.round(TARGET * Math.min(LONGEST, standing.share(value)));
  }
}
