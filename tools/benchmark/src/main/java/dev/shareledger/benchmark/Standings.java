package dev.shareledger.benchmark;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The figures of all runs, and how they stand against the targets. */
final class Standings {
  /**
   * The figure, or its ratio to another of the same run, should be at least or at most the bound.
   */
  record Target(
      String words, Figure figure, @Nullable Figure against, boolean atLeast, double bound) {}

  record Spread(double low, double median, double high) {
    static Spread of(List<Double> values) {
      List<Double> sorted = values.stream().sorted().toList();
      int count = sorted.size();
      return new Spread(
          sorted.get(0),
          (sorted.get(count / 2) + sorted.get((count - 1) / 2)) / 2,
          sorted.get(count - 1));
    }

    Json json() {
      return Json.object("low", rounded(low), "median", rounded(median), "high", rounded(high));
    }

    @Override
    public String toString() {
      return low == high
          ? plain(median)
          : plain(median) + " (" + plain(low) + " to " + plain(high) + ")";
    }
  }

  record Standing(Target target, Spread spread) {
    /** 1 is the target, and more is better. */
    double share(double value) {
      return target.atLeast() ? value / target.bound() : target.bound() / value;
    }

    boolean isMet() {
      return share(spread.median()) >= 1;
    }
  }

  private static final List<Target> TARGETS =
      List.of(
          new Target(
              "100 nodes, against kube-scheduler", Figure.SMALL, Figure.KUBE_SMALL, true, 50),
          new Target("100 nodes, against the ceiling", Figure.SMALL, Figure.CEILING, true, 0.2),
          new Target(
              "1,000 nodes, against kube-scheduler", Figure.MEDIUM, Figure.KUBE_MEDIUM, true, 100),
          new Target("The largest fleet, against 100 nodes", Figure.LARGE, Figure.SMALL, true, 0.8),
          new Target("100 clusters, against one", Figure.MANY, Figure.SMALL, true, 0.8),
          new Target("16 claims in a command, against one", Figure.TOGETHER, Figure.SMALL, true, 2),
          new Target(
              "One client's p50, against kube-scheduler",
              Figure.ALONE_P50,
              Figure.KUBE_P50,
              false,
              0.1),
          new Target(
              "One client's p99, against kube-scheduler",
              Figure.ALONE_P99,
              Figure.KUBE_P99,
              false,
              0.1),
          new Target("From answer to view, p99 in ms", Figure.VIEW_P99, null, false, 100),
          new Target("Bytes for each allocation", Figure.BYTES, null, false, 3_000),
          new Target("Seconds until ready", Figure.READY, null, false, 15),
          new Target("Rate after 30 s, against warm", Figure.COLD, Figure.SMALL, true, 0.5));

  private final Map<Figure, List<Double>> runs = new EnumMap<>(Figure.class);

  void add(Figure figure, double value) {
    runs.computeIfAbsent(figure, unused -> new ArrayList<>()).add(value);
  }

  /** Without those whose figures were not measured. */
  List<Standing> all() {
    return TARGETS.stream()
        .filter(
            target ->
                runs.containsKey(target.figure())
                    && (target.against() == null || runs.containsKey(target.against())))
        .map(target -> new Standing(target, Spread.of(valuesOf(target))))
        .toList();
  }

  /** A figure that is measured once stands for every run. */
  private List<Double> valuesOf(Target target) {
    List<Double> own = requireNonNull(runs.get(target.figure()));
    List<Double> others =
        target.against() == null ? List.of(1.0) : requireNonNull(runs.get(target.against()));
    return IntStream.range(0, Math.max(own.size(), others.size()))
        .mapToObj(run -> own.get(run % own.size()) / others.get(run % others.size()))
        .toList();
  }

  Json json() {
    List<Json> figures = new ArrayList<>();
    runs.forEach(
        (figure, values) ->
            figures.add(
                Json.object(
                    "figure",
                    figure.words,
                    "runs",
                    values.stream().map(Standings::rounded).toList())));
    return Json.object(
        "figures",
        figures,
        "targets",
        all().stream()
            .map(
                each ->
                    each.spread()
                        .json()
                        .with("target", each.target().words())
                        .with(
                            each.target().atLeast() ? "atLeast" : "atMost",
                            rounded(each.target().bound()))
                        .with("met", each.isMet()))
            .toList());
  }

  Table table() {
    Table table = new Table().row("MEASURE", "MEDIAN (LOWEST TO HIGHEST)", "TARGET", "MET");
    runs.forEach((figure, values) -> table.row(figure.words, Spread.of(values).toString(), "", ""));
    all()
        .forEach(
            each ->
                table.row(
                    each.target().words(),
                    each.spread().toString(),
                    (each.target().atLeast() ? "at least " : "at most ")
                        + plain(each.target().bound()),
                    each.isMet() ? "yes" : "NO"));
    return table;
  }

  private static BigDecimal rounded(double value) {
    return new BigDecimal(plain(value));
  }

  /** To three digits. */
  static String plain(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
