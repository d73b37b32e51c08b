package dev.shareledger.manifests.document;

import java.util.BitSet;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * YAML allows a tab between the parts of a line, but SnakeYAML's scanner skips only spaces there.
 * This shows it a space when it looks ahead. The text that it copies into values keeps its tabs.
 */
public final class YamlSource extends StreamReader {
  private final BitSet separators = new BitSet();

  private YamlSource(String text) {
    super(text);
    boolean indenting = true;
    int previous = 0;
    for (int at = 0, index = 0; at < text.length(); index++) {
      int point = text.codePointAt(at);
      // After a backslash, a space would be read as an escape that the author did not write.
      if (point == '\t' && !indenting && previous != '\\') {
        separators.set(index);
      }
      indenting = point == '\n' || point == '\r' || (indenting && (point == ' ' || point == '\t'));
      previous = point;
      at += Character.charCount(point);
    }
  }

  public static StreamReader of(String text) {
    return text.indexOf('\t') < 0 ? new StreamReader(text) : new YamlSource(text);
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    return separators.get(getIndex() + ahead) ? ' ' : super.peek(ahead);
  }
}
