package dev.shareledger.cli.reports;

import dev.shareledger.cli.http.Route;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The flag that chooses what a report is of. */
public final class GoodsOption {
  /** What can be held. */
  enum Goods {
    DEVICES,
    NODES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--of",
      paramLabel = "WHAT",
      description = "devices (the default), or nodes for the CPU and memory that pods take.")
  Goods goods = Goods.DEVICES;

  public boolean isNodes() {
    return goods == Goods.NODES;
  }

  public Route narrow(Route route) {
    return route.with("of", isNodes() ? goods : null);
  }
}
