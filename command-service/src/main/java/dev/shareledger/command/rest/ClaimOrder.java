package dev.shareledger.command.rest;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.manifests.ClaimBody;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.claim.ChangeReader;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of an allocation, and the command that they make. One that does not apply is
 * refused.
 */
final class ClaimOrder {
  static final Set<String> PARAMETERS =
      Query.names(
          CommandRequest.PARAMETERS,
          "node",
          "queue",
          "priority",
          "waitSeconds",
          "template",
          "name",
          "sameNode",
          "ttlSeconds");

  private static final long MAX_WAIT_SECONDS = Duration.ofDays(30).toSeconds();

  // With the suffix, a generated name still fits in a label's value.
  private static final int MAX_PREFIX = 46;

  private final String namespace;
  private final Query query;
  private final Precondition precondition;
  private final Terms terms;
  private final @Nullable String template;
  private final @Nullable String name;
  private final boolean sameNode;
  private final @Nullable Long ttlSeconds;

  ClaimOrder(String namespace, CommandRequest asked) {
    this.namespace = namespace;
    query = asked.query();
    precondition = asked.precondition();
    Long priority = query.number("priority", Integer.MIN_VALUE, Integer.MAX_VALUE);
    Long seconds = query.number("waitSeconds", 1, MAX_WAIT_SECONDS);
    terms =
        new Terms(
            objectName("node"),
            priority == null ? 0 : priority.intValue(),
            query.flag("queue"),
            seconds == null ? null : Duration.ofSeconds(seconds));
    template = objectName("template");
    name = objectName("name");
    sameNode = query.flag("sameNode");
    ttlSeconds = query.number("ttlSeconds", 1, ChangeReader.MAX_TTL_SECONDS);
    if (!terms.queue()) {
      refuse("waitSeconds", "applies only with queue=true");
    }
    if (template == null) {
      refuse("name", "applies only with template; a claim in the body has its own name");
    }
  }

  /**
   * Longer than Kubernetes' five characters: two callers given one name and spec would share one
   * allocation.
   */
  static String nameSuffix() {
    return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }

  Command command(byte[] body, ManifestReader reader) {
    if (template == null) {
      return from(Inputs.read(() -> reader.readClaims(body, namespace, ClaimOrder::nameSuffix)));
    }
    if (!CommandRequest.isEmpty(body)) {
      throw Problem.invalid("body", "must be empty with template " + Problem.quoted(template));
    }
    requireOneClaim();
    String prefix =
        template.substring(0, Math.min(template.length(), MAX_PREFIX)).replaceFirst("[.-]+$", "");
    return new Command.AllocateFromTemplate(
        namespace,
        name != null ? name : prefix + "-" + nameSuffix(),
        template,
        precondition,
        terms,
        ttlSeconds);
  }

  private Command from(ClaimBody body) {
    List<ClaimDraft> claims =
        body.claims().stream().map(claim -> claim.living(ttlSeconds)).toList();
    if (!body.several()) {
      requireOneClaim();
      return new Command.AllocateClaim(claims.get(0), precondition, terms);
    }
    if (terms.queue()) {
      refuse("queue", "applies only to one claim; several are allocated at once or refused");
    }
    if (precondition.mustExist()) {
      throw Problem.invalid("If-Match", "is about one claim, and the body holds a list of them");
    }
    if (terms.node() != null && !sameNode) {
      refuse("sameNode", "contradicts node, which puts all of the claims on one node");
    }
    boolean together = sameNode || terms.node() != null;
    int count = body.claims().size();
    int most = together ? Command.AllocateClaims.MAX_ON_ONE_NODE : Command.AllocateClaims.MAX;
    if (count > most) {
      throw Problem.invalid(
          "body",
          "holds "
              + count
              + " claims; the limit is "
              + most
              + (together ? " with node or sameNode" : ""));
    }
    return new Command.AllocateClaims(claims, terms.node(), together, terms.priority());
  }

  private void requireOneClaim() {
    refuse("sameNode", "applies only to a body with several claims");
  }

  private @Nullable String objectName(String parameter) {
    String value = query.text(parameter);
    return value == null ? null : Inputs.subdomain(parameter, value);
  }

  private void refuse(String parameter, String why) {
    String value = query.text(parameter);
    if (value != null) {
      throw Problem.invalid(parameter, Problem.quoted(value) + " " + why);
    }
  }
}
