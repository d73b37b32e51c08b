package dev.shareledger.cli.shell;

import java.util.ArrayList;
import java.util.List;

/** An expected way for a verb to end badly: a sentence for stderr, details, and an exit code. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;
  private final String sentence;
  private final transient List<String> details;

  public Failure(int exitCode, String sentence, List<String> details) {
    super(sentence);
    this.exitCode = exitCode;
    this.sentence = sentence;
    this.details = List.copyOf(details);
  }

  public static Failure error(String sentence, String... details) {
    return new Failure(Exit.ERROR, sentence, List.of(details));
  }

  public static Failure usage(String sentence, String... details) {
    return new Failure(Exit.USAGE, sentence, List.of(details));
  }

  public static Failure refused(String sentence, String... details) {
    return new Failure(Exit.REFUSED, sentence, List.of(details));
  }

  public static Failure unavailable(String sentence, String... details) {
    return new Failure(Exit.UNAVAILABLE, sentence, List.of(details));
  }

  public int exitCode() {
    return exitCode;
  }

  public String sentence() {
    return sentence;
  }

  public List<String> details() {
    return details;
  }

  /** The same failure, saying which object it concerns. */
  public Failure about(String subject) {
    // A nameless object goes by its place, with which the sentence may begin already.
    boolean placed = subject.endsWith(" " + sentence.split(": ", 2)[0]);
    return placed ? this : new Failure(exitCode, subject + ": " + sentence, details);
  }

  public Failure withDetail(String detail) {
    List<String> all = new ArrayList<>(details);
    all.add(detail);
    return new Failure(exitCode, sentence, all);
  }
}
