package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodCommand.SettleResize;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.pod.PodBodies;
import dev.shareledger.web.auth.Permission;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Resizes a pod in place, and settles a resize that has failed or awaits approval. */
@RestController
@RequestMapping("/v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize")
public final class PodResizeRoutes {
  private final Writers writers;

  PodResizeRoutes(Writers writers) {
    this.writers = writers;
  }

  @PostMapping
  void resize(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed pod = Addressed.of(request, Permission.ALLOCATE);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    byte[] body = asked.smallBody();
    Sizes change = Inputs.read(() -> PodBodies.resize(body));
    submit(
        pod,
        asked,
        new PodCommand.ResizePod(
            pod.namespace(), pod.name(), asked.precondition(), change, pod.caller().subject()),
        body,
        response);
  }

  @PostMapping("/rollback")
  void rollBack(HttpServletRequest request, HttpServletResponse response) throws IOException {
    settle(request, response, Permission.ALLOCATE, SettleResize.Verb.ROLL_BACK);
  }

  @PostMapping("/approve")
  void approve(HttpServletRequest request, HttpServletResponse response) throws IOException {
    settle(request, response, Permission.OPERATE, SettleResize.Verb.APPROVE);
  }

  @PostMapping("/reject")
  void reject(HttpServletRequest request, HttpServletResponse response) throws IOException {
    settle(request, response, Permission.OPERATE, SettleResize.Verb.REJECT);
  }

  @PostMapping("/clear")
  void clear(HttpServletRequest request, HttpServletResponse response) throws IOException {
    settle(request, response, Permission.OPERATE, SettleResize.Verb.CLEAR);
  }

  private void settle(
      HttpServletRequest request,
      HttpServletResponse response,
      Permission permission,
      SettleResize.Verb verb)
      throws IOException {
    Addressed pod = Addressed.of(request, permission);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    submit(
        pod,
        asked,
        new SettleResize(
            pod.namespace(), pod.name(), asked.precondition(), verb, pod.caller().subject()),
        asked.noBody(),
        response);
  }

  private void submit(
      Addressed pod,
      CommandRequest asked,
      Command command,
      byte[] body,
      HttpServletResponse response)
      throws IOException {
    asked.submit(
        writers.of(pod.cluster()),
        pod.namespace(),
        command,
        body,
        new PodAnswers(asked.dryRun(), pod.readable())::ofResize,
        response);
  }
}
