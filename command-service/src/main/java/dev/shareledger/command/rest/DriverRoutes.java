package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.manifests.driver.DriverReader;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes heartbeats and reports. A node may speak only for itself. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class DriverRoutes {
  private static final Pattern SHARE_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");

  private final Writers writers;

  DriverRoutes(Writers writers) {
    this.writers = writers;
  }

  /** Each node has its own place in the writer's queue, so that no flood can cost it its lease. */
  static String laneOf(@Nullable String node) {
    return "~" + requireNonNullElse(node, "");
  }

  static String shareId(HttpServletRequest request) {
    String id = Inputs.pathVariable(request, "id");
    if (!SHARE_ID.matcher(id).matches()) {
      throw Problem.invalid("id", Problem.quoted(id) + " is not a ShareID");
    }
    return id;
  }

  @PostMapping("/nodes/{node}/heartbeat")
  void heartbeat(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String node = Inputs.pathVariable(request, "node");
    Caller.of(request).requireNode(cluster, node);
    Inputs.subdomain("node", node);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    byte[] body = asked.smallBody();
    ClusterWriter writer = writers.of(cluster);
    Submission.Receipt receipt =
        asked.decide(
            writer,
            laneOf(node),
            Inputs.read(() -> DriverReader.heartbeat(node, body)),
            body,
            new NodeAnswers(asked.dryRun()));
    if (receipt.replayed() && receipt.answer().status() == 200) {
      // A driver counts its lease from the request that was answered, which is this one.
      renewLease(asked, writer, node);
    }
    CommandRequest.send(response, receipt);
  }

  static Answer renewLease(CommandRequest asked, ClusterWriter writer, String node) {
    return asked.run(
        writer, laneOf(node), new NodeCommand.Heartbeat(node, null, null), new NodeAnswers(false));
  }

  @PostMapping("/shares/{id}/status")
  void report(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    Set<String> permitted = Caller.of(request).requireNode(cluster, null).only();
    String id = shareId(request);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    byte[] body = asked.smallBody();
    DriverReader.Sent sent = Inputs.read(() -> DriverReader.report(body));
    String node = sent.node();
    if (node != null) {
      Caller.of(request).requireNode(cluster, node);
    } else if (permitted != null) {
      if (permitted.size() > 1) {
        throw Problem.invalid("node", "is required, since the token is for several nodes");
      }
      node = permitted.iterator().next();
    }
    asked.submit(
        writers.of(cluster),
        laneOf(node),
        new ShareCommand.ReportShare(id, sent.report(), node, permitted),
        body,
        new NodeAnswers(asked.dryRun()),
        response);
  }
}
