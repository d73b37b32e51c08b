package dev.shareledger.command.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Remarks;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What every command's request has: its caller's remarks, its key and its conditions. */
public final class CommandRequest {
  public static final Set<String> PARAMETERS = Remarks.PARAMETERS;

  static final Set<String> DELETE_PARAMETERS = Query.names(PARAMETERS, "uid");

  private static final Pattern VERSION = Pattern.compile("(?:W/)?\"([0-9]{1,18})\"|([0-9]{1,18})");
  private static final Bodies UNWANTED = new Bodies(1024, 0);
  private static final Bodies SMALL = Bodies.unparsed(64 * 1024, 16 << 20);

  private final HttpServletRequest request;
  private final Query query;
  private final Remarks remarks;
  private final String ifMatch;
  private final Precondition precondition;

  public CommandRequest(HttpServletRequest request, Set<String> parameters) {
    this.request = request;
    query = Query.of(request, parameters);
    remarks = Remarks.of(request, query);
    List<String> conditions = Collections.list(request.getHeaders("If-Match"));
    ifMatch = String.join(",", conditions).strip();
    precondition =
        new Precondition(
            !conditions.isEmpty(),
            conditions.isEmpty() ? Set.of() : versions(ifMatch),
            query.text("uid"));
    for (String unhonoured : List.of("If-None-Match", "If-Unmodified-Since")) {
      if (request.getHeader(unhonoured) != null) {
        throw Problem.invalid(unhonoured, "is not supported on commands; use If-Match");
      }
    }
  }

  private static Set<Long> versions(String ifMatch) {
    if (ifMatch.equals("*")) {
      return Set.of();
    }
    Set<Long> versions = new HashSet<>();
    for (String tag : ifMatch.split(",", -1)) {
      Matcher version = VERSION.matcher(tag.strip());
      if (!version.matches()) {
        throw Problem.invalid(
            "If-Match", Problem.quoted(tag) + " is neither * nor a resourceVersion");
      }
      versions.add(Long.valueOf(requireNonNullElse(version.group(1), version.group(2))));
    }
    return versions;
  }

  public Attribution attribution() {
    return remarks.who();
  }

  public Query query() {
    return query;
  }

  public boolean dryRun() {
    return remarks.dryRun();
  }

  public Precondition precondition() {
    return precondition;
  }

  /**
   * Kubernetes clients send conditions and dry runs in a deletion's body, which must not pass
   * unheard.
   */
  public byte[] noBody() {
    try (Bodies.Body body = UNWANTED.read(request)) {
      requireEmpty(body.bytes());
      return new byte[0];
    }
  }

  static void requireEmpty(byte[] body) {
    if (!isEmpty(body)) {
      throw Problem.invalid("body", "must be empty; use ?uid=, ?dryRun= and If-Match");
    }
  }

  /** The body of a heartbeat, report, resize or renewal. */
  byte[] smallBody() {
    try (Bodies.Body body = SMALL.read(request)) {
      return body.bytes();
    }
  }

  static boolean isEmpty(byte[] body) {
    return Set.of("", "{}").contains(new String(body, UTF_8).strip());
  }

  /** Hands the command to its writer, and sends the answer once it is durable. */
  void submit(
      ClusterWriter writer,
      String tenant,
      Command command,
      byte[] body,
      Submission.Wording wording,
      HttpServletResponse response)
      throws IOException {
    send(response, decide(writer, tenant, command, body, wording));
  }

  Submission.Receipt decide(
      ClusterWriter writer,
      String tenant,
      Command command,
      byte[] body,
      Submission.Wording wording) {
    return writer.submit(
        new Submission(
            tenant,
            command,
            remarks.dryRun(),
            remarks.who(),
            new CommandEnd(remarks.keyHash(), hash(body)),
            wording));
  }

  static void send(HttpServletResponse response, Submission.Receipt receipt) throws IOException {
    if (receipt.replayed()) {
      response.setHeader("Idempotent-Replayed", "true");
    }
    Answers.send(response, receipt.answer());
  }

  /** For a command that is only a step of a request, so that no key may answer in its place. */
  Answer run(ClusterWriter writer, String tenant, Command command, Submission.Wording wording) {
    return writer
        .submit(
            new Submission(
                tenant,
                command,
                false,
                remarks.who(),
                new CommandEnd(null, hash(new byte[0])),
                wording))
        .answer();
  }

  /** For the commands that are about no one version of anything. */
  CommandRequest unconditional() {
    if (precondition.mustExist()) {
      throw Problem.invalid("If-Match", Problem.quoted(ifMatch) + " does not apply to this route");
    }
    return this;
  }

  private Hash hash(byte[] body) {
    StringBuilder head =
        new StringBuilder(request.getMethod())
            .append('\n')
            .append(request.getRequestURI())
            .append('\n');
    query.all().forEach((name, value) -> head.append(name).append('=').append(value).append('\t'));
    return Hash.of(head.append('\n').append(ifMatch).append('\n').toString().getBytes(UTF_8), body);
  }
}
