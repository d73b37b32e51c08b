package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What an operator does to get capacity back: fences, drains, forced releases and the halt. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class ReclaimRoutes {
  private static final int MAX_NODES_NAMED = 1_000;

  private record Standing(
      @Nullable Brake brake, int watched, List<String> lost, int unknownShares) {}

  private final Writers writers;

  ReclaimRoutes(Writers writers) {
    this.writers = writers;
  }

  @PostMapping("/nodes/{node}/fence")
  void fence(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetFence(node(request), true));
  }

  @DeleteMapping("/nodes/{node}/fence")
  void unfence(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetFence(node(request), false));
  }

  @PostMapping("/nodes/{node}/drain")
  void drain(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetDrain(node(request), true));
  }

  @DeleteMapping("/nodes/{node}/drain")
  void undrain(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetDrain(node(request), false));
  }

  @PutMapping("/reclaiming/halt")
  void halt(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetHalt(true));
  }

  @DeleteMapping("/reclaiming/halt")
  void resume(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(request, response, asked -> new NodeCommand.SetHalt(false));
  }

  @PostMapping("/shares/{id}/release")
  void force(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(
        request,
        response,
        asked -> {
          String reason = asked.attribution().reason();
          if (reason == null || reason.isBlank()) {
            throw Problem.invalid(
                "reason", "is required, since a driver may still be enforcing the share");
          }
          return new ShareCommand.ForceRelease(DriverRoutes.shareId(request), reason);
        });
  }

  private static String node(HttpServletRequest request) {
    return Inputs.subdomain("node", Inputs.pathVariable(request, "node"));
  }

  private void submit(
      HttpServletRequest request,
      HttpServletResponse response,
      Function<CommandRequest, Command> order)
      throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    Caller.of(request).require(Permission.OPERATE, cluster);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    asked.submit(
        writers.of(cluster),
        "",
        order.apply(asked),
        asked.noBody(),
        new NodeAnswers(asked.dryRun()),
        response);
  }

  @GetMapping("/reclaiming")
  void reclaiming(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query.of(request, Set.of());
    ClusterWriter.Reading<Standing> reading =
        writers
            .of(cluster)
            .read(
                "",
                state ->
                    new Standing(
                        state.watches().brake(),
                        state.watches().watched(),
                        state.watches().lost().stream().map(Watch::node).toList(),
                        state.claims().unknownShares()));
    Standing standing = reading.value();
    Replies.ok(
        response,
        reading.position(),
        LedgerJson.write(
            out -> {
              out.writeStartObject();
              NodeAnswers.brake(out, standing.brake());
              out.writeNumberProperty("watchedNodes", standing.watched());
              out.writeNumberProperty("lostNodes", standing.lost().size());
              out.writeNumberProperty("unknownShares", standing.unknownShares());
              out.writePOJOProperty(
                  "lost", standing.lost().stream().sorted().limit(MAX_NODES_NAMED).toList());
              out.writeEndObject();
            }));
  }
}
