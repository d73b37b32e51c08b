package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.manifests.claim.ChangeReader;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Resizes, migrates and renews claims that are allocated. */
@RestController
@RequestMapping("/v1/clusters/{cluster}/namespaces/{namespace}/claims/{name}")
public final class ChangeRoutes {
  private static final Set<String> PARAMETERS = CommandRequest.DELETE_PARAMETERS;

  /** Makes the command for a claim, once the caller and the names have been checked. */
  private interface Order {
    Command of(String namespace, String name, CommandRequest asked, byte[] body);
  }

  private final Writers writers;

  ChangeRoutes(Writers writers) {
    this.writers = writers;
  }

  @PostMapping("/resize")
  void resize(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(
        request,
        response,
        PARAMETERS,
        (namespace, name, asked, body) ->
            new ShareCommand.ResizeClaim(
                namespace, name, asked.precondition(), ChangeReader.sizes(body, true)));
  }

  @PostMapping("/migration")
  void migrate(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(
        request,
        response,
        Query.names(PARAMETERS, "node"),
        (namespace, name, asked, body) -> {
          String node = asked.query().text("node");
          return new ShareCommand.MigrateClaim(
              namespace,
              name,
              asked.precondition(),
              ChangeReader.sizes(body, false),
              node == null ? null : Inputs.subdomain("node", node));
        });
  }

  @DeleteMapping("/migration")
  void abort(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(
        request,
        response,
        PARAMETERS,
        (namespace, name, asked, body) -> {
          CommandRequest.requireEmpty(body);
          return new ShareCommand.AbortMigration(namespace, name, asked.precondition());
        });
  }

  @PostMapping("/renew")
  void renew(HttpServletRequest request, HttpServletResponse response) throws IOException {
    submit(
        request,
        response,
        PARAMETERS,
        (namespace, name, asked, body) ->
            new ShareCommand.RenewClaim(
                namespace, name, asked.precondition(), ChangeReader.ttlSeconds(body)));
  }

  private void submit(
      HttpServletRequest request, HttpServletResponse response, Set<String> parameters, Order order)
      throws IOException {
    Addressed claim = Addressed.of(request, Permission.ALLOCATE);
    CommandRequest asked = new CommandRequest(request, parameters);
    byte[] body = asked.smallBody();
    asked.submit(
        writers.of(claim.cluster()),
        claim.namespace(),
        Inputs.read(() -> order.of(claim.namespace(), claim.name(), asked, body)),
        body,
        new ClaimAnswers(asked.dryRun(), claim.readable())::ofAllocation,
        response);
  }
}
