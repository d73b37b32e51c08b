package dev.shareledger.manifests.document;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.BitSet;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * YAML allows a tab between the parts of a line, but SnakeYAML's scanner skips only spaces there.
 * This shows it a space when it looks ahead. The text that it copies into values keeps its tabs.
 */
public final class YamlSource extends StreamReader {
  /** Notes where the tabs are as the text goes by, which is before the scanner can look at them. */
  private static final class Marking extends Reader {
    private final Reader text;
    private final BitSet separators = new BitSet();
    private boolean indenting = true;
    private char previous;
    private int index;

    Marking(Reader text) {
      this.text = text;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      int count = text.read(into, offset, length);
      for (int at = offset; at < offset + count; at++) {
        char next = into[at];
        // After a backslash, a space would be read as an escape that the author did not write.
        if (next == '\t' && !indenting && previous != '\\' && index >= 0) {
          separators.set(index);
        }
        indenting = next == '\n' || next == '\r' || (indenting && (next == ' ' || next == '\t'));
        previous = next;
        // The scanner counts code points.
        index += Character.isHighSurrogate(next) ? 0 : 1;
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }

  private final BitSet separators;

  private YamlSource(Marking text) {
    super(text);
    separators = text.separators;
  }

  public static StreamReader of(String text) {
    return text.indexOf('\t') < 0 ? new StreamReader(text) : of(new StringReader(text));
  }

  static StreamReader of(Reader text) {
    return new YamlSource(new Marking(text));
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    int point = super.peek(ahead);
    return point == '\t' && getIndex() + ahead >= 0 && separators.get(getIndex() + ahead)
        ? ' '
        : point;
  }
}
