package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.manifests.pod.PodBodies;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes outside components' nominations, and their withdrawal. */
@RestController
@RequestMapping("/v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/nomination")
public final class NominationRoutes {
  private static final Set<String> WITHDRAWING =
      Query.names(CommandRequest.DELETE_PARAMETERS, "decisionId");

  private final Writers writers;

  NominationRoutes(Writers writers) {
    this.writers = writers;
  }

  @PutMapping
  void nominate(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed pod = Addressed.of(request, Permission.NOMINATE);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    byte[] body = asked.smallBody();
    PodCommand command =
        Inputs.read(
            () ->
                PodBodies.nomination(
                    body,
                    pod.namespace(),
                    pod.name(),
                    asked.precondition(),
                    pod.caller().subject()));
    asked.submit(
        writers.of(pod.cluster()),
        pod.namespace(),
        command,
        body,
        new PodAnswers(asked.dryRun(), pod.readable())::ofNomination,
        response);
  }

  @DeleteMapping
  void withdraw(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed pod = Addressed.of(request, Permission.NOMINATE);
    CommandRequest asked = new CommandRequest(request, WITHDRAWING);
    PodCommand command =
        new PodCommand.WithdrawNomination(
            pod.namespace(),
            pod.name(),
            asked.precondition(),
            asked.query().text("decisionId"),
            pod.caller().subject());
    asked.submit(
        writers.of(pod.cluster()),
        pod.namespace(),
        command,
        asked.noBody(),
        new PodAnswers(asked.dryRun(), pod.readable())::ofNomination,
        response);
  }
}
