package dev.shareledger.ledger.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows an export's {@code sequence} and {@code prevhash}. It keeps only the places where they
 * break, so a sound log of any length takes a few kilobytes.
 */
public final class Chain {
  static final int MAX_RUNS = 1_000;

  // The attributes come before the data, and a quote inside a text is escaped.
  private static final Pattern SEQUENCE = Pattern.compile("\"sequence\":\"00([0-9]{18})\"");
  private static final Pattern PREVIOUS = Pattern.compile("\"prevhash\":\"([A-Za-z0-9+/]{43}=)\"");

  private final List<Run> runs = new ArrayList<>();
  private long size;
  private long cut = Long.MAX_VALUE;
  private boolean unbroken = true;
  private boolean overflowed;

  /** Keeps the events from this position on apart, so that those before can be hashed alone. */
  void cutAt(long position) {
    cut = position;
  }

  public void add(Line line) {
    Gist gist = line.gist();
    if (gist != null) {
      link(line, gist.position(), gist.previous());
      return;
    }
    // It may be sound and only too new to read, so it still has its place in the chain.
    String text = new String(line.bytes(), ISO_8859_1);
    Matcher sequence = SEQUENCE.matcher(text);
    Matcher previous = PREVIOUS.matcher(text);
    link(
        line,
        sequence.find() ? Long.parseLong(sequence.group(1)) : Run.NO_POSITION,
        previous.find() ? Hash.fromBase64(previous.group(1)) : null);
  }

  private void link(Line line, long position, @Nullable Hash previous) {
    Hash leaf = line.leaf();
    Run run = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    boolean follows =
        run == null
            ? position == 0 && previous == null
            : run.first != Run.NO_POSITION
                && position == run.end()
                && run.lastLeaf.equals(previous);
    unbroken &= follows;
    if (!overflowed && run != null && follows && position != cut) {
      run.add(leaf);
    } else if (runs.size() < MAX_RUNS) {
      Hash relinked = run == null ? leaf : relinked(line.bytes(), run.lastLeaf);
      runs.add(new Run(line.number(), size, position, previous, leaf, relinked));
    } else {
      overflowed = true;
    }
    size++;
  }

  private static Hash relinked(byte[] bytes, Hash previous) {
    return Hash.ofLeaf(
        new String(bytes, ISO_8859_1)
            .replaceFirst("\"prevhash\":\"[^\"]*\"", "\"prevhash\":\"" + previous + "\"")
            .getBytes(ISO_8859_1));
  }

  /** How many lines have been added. */
  public long size() {
    return size;
  }

  /** Whether each line so far is at its position and names the one before. */
  public boolean isUnbroken() {
    return unbroken;
  }

  /** The root over all lines so far. It has a meaning only while the chain is unbroken. */
  Hash root() {
    Span tree = new Span();
    for (Run run : runs) {
      tree.add(run.vouched);
      tree.add(run.last(), run.lastLeaf);
    }
    return tree.root();
  }

  /** What the breaks show. A checkpoint makes that sharper. Add nothing to a broken chain after. */
  public Damage damage(@Nullable Checkpoint checkpoint) {
    return new Diagnosis(runs, checkpoint, overflowed).damage();
  }

  /**
   * The faults that a chain's breaks show, by position.
   *
   * @param complete whether undoing them gives the checkpoint's root, which proves that there are
   *     no others
   */
  public record Damage(List<Fault> faults, boolean complete) {}
}
