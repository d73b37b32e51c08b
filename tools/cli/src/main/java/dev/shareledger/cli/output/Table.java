package dev.shareledger.cli.output;

import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Rows printed in aligned columns. An empty cell shows as a dash, so that awk can count. */
public final class Table {
  private static final int GAP = 3;

  private final List<List<String>> rows = new ArrayList<>();

  public Table row(String... cells) {
    return row(List.of(cells));
  }

  public Table row(List<String> cells) {
    rows.add(cells.stream().map(cell -> cell.isEmpty() ? "-" : Terminal.escape(cell)).toList());
    return this;
  }

  /**
   * Adds the values as a row, under the keys as headings if it is the first and they are wanted.
   */
  public Table record(Map<String, String> cells, boolean headed) {
    if (headed && rows.isEmpty()) {
      row(List.copyOf(cells.keySet()));
    }
    return row(List.copyOf(cells.values()));
  }

  /** Adds a label and its value, unless the value is empty. */
  public Table field(String label, String value) {
    return value.isEmpty() ? this : row(label + ":", value);
  }

  public void print(Terminal terminal, String indent) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int i = 0; i < row.size(); i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + GAP));
      }
      terminal.print(line.toString().stripTrailing());
    }
  }
}
