package dev.shareledger.audit.console.page;

/**
 * A part of a bar.
 *
 * @param from in percent of the bar, as is the width
 * @param style a class of the style sheet
 * @param hatched whether nobody knows if it is still in use
 * @param url empty if it leads nowhere
 */
public record Segment(
    double from,
    double width,
    String style,
    boolean hatched,
    String label,
    String title,
    String url) {
  /** As much of its label as there is room for, in a bar that holds so many letters. */
  public String label(int letters) {
    int room = (int) (width * letters / 100) - 1;
    return label.length() <= room
        ? label
        : room < 1 ? "" : room < 5 ? label.substring(0, room) : label.substring(0, room - 1) + "…";
  }
}
