package dev.shareledger.cli.http;

import dev.shareledger.cli.shell.Failure;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of verbs that change the ledger. */
public final class CommandOptions {
  static final String KEY_HEADER = "Idempotency-Key";

  private static final String PART = ".part-";

  @Option(
      names = "--dry-run",
      order = 50,
      description = "Let the server decide, and record nothing.")
  boolean dryRun;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      order = 51,
      description = "Why, for the audit log.")
  @Nullable String reason;

  @Option(
      names = "--on-behalf-of",
      paramLabel = "WHO",
      order = 52,
      description = "For whom, for the audit log.")
  @Nullable String onBehalfOf;

  @Option(
      names = "--reference",
      paramLabel = "TEXT",
      order = 53,
      description = "A ticket or approval, for the audit log.")
  @Nullable String reference;

  @Option(
      names = "--if-match",
      paramLabel = "VERSION",
      order = 54,
      description = "Only if the object still has this resourceVersion.")
  @Nullable String ifMatch;

  @Option(
      names = "--idempotency-key",
      paramLabel = "KEY",
      order = 55,
      description = "Makes a repeat of this call safe (default: a random key).")
  String key = randomKey();

  private int requests;

  public boolean isDryRun() {
    return dryRun;
  }

  public boolean hasIfMatch() {
    return ifMatch != null;
  }

  public @Nullable String reason() {
    return reason;
  }

  /** An identifier that is the same when the call is repeated with its key. */
  public String keyAsId() {
    return UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).toString();
  }

  public boolean hasReason() {
    return reason != null && !reason.isBlank();
  }

  /** Checks, before anything is sent, that the flags suit this many requests. */
  public void expectRequests(int count) {
    if (ifMatch != null && count > 1) {
      throw Failure.usage("--if-match names the version of one object, but there are several");
    }
  }

  /**
   * Adds the flags to the verb's next request. The server ties a key to one request, so later ones
   * get keys derived from the first, which are the same when the call is repeated.
   */
  public Request prepare(Request request) {
    requests++;
    return prepare(request, requests == 1 ? key : key + PART + requests, ifMatch);
  }

  /**
   * For a request that was made from an object as read at this version. The server ties a key to
   * one If-Match, so each version gets its own.
   */
  public Request prepareAt(Request request, String version) {
    return ifMatch != null ? prepare(request) : prepare(request, key + PART + version, version);
  }

  private Request prepare(Request request, String ownKey, @Nullable String version) {
    Route route =
        request
            .route()
            .with("dryRun", dryRun ? "true" : null)
            .with("reason", reason)
            .with("onBehalfOf", onBehalfOf)
            .with("reference", reference);

    return new Request(request.method(), route, request.headers(), request.body())
        .with(KEY_HEADER, dryRun ? null : ownKey)
        .with(
            "If-Match", version != null && version.matches("\\d+") ? '"' + version + '"' : version);
  }

  /** What to add to a line of output when this call did not change anything itself. */
  public String remark(Response response) {
    return dryRun ? " (dry run)" : response.replayed() ? " (replayed)" : "";
  }

  static String firstKey(String key) {
    return key.replaceFirst(Pattern.quote(PART) + "\\d+$", "");
  }

  private static String randomKey() {
    return UUID.randomUUID().toString();
  }
}
