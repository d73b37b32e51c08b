package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodCommand.SteerRollout;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.pod.PodBodies;
import dev.shareledger.manifests.pod.RolloutWriter;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts, reads, steers and forgets rollouts. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class RolloutRoutes {
  private static final String ROLLOUTS = "/namespaces/{namespace}/rollouts";
  private static final String ROLLOUT = ROLLOUTS + "/{name}";

  private final Writers writers;

  RolloutRoutes(Writers writers) {
    this.writers = writers;
  }

  @PostMapping(ROLLOUTS)
  void start(
      @PathVariable String cluster,
      @PathVariable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.require(Permission.ALLOCATE, cluster, namespace);
    Inputs.label("namespace", namespace);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    byte[] body = asked.smallBody();
    PodBodies.Named named = Inputs.read(() -> PodBodies.rollout(body));
    asked.submit(
        writers.of(cluster),
        namespace,
        new PodCommand.StartRollout(namespace, named.name(), named.spec(), caller.subject()),
        body,
        answers(asked.dryRun())::ofRollout,
        response);
  }

  @GetMapping(ROLLOUT)
  void get(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed rollout = Addressed.of(request, Permission.READ);
    Query.of(request, Set.of());
    String key = Pod.key(rollout.namespace(), rollout.name());
    ClusterWriter.Reading<Optional<Rollout>> found =
        writers
            .of(rollout.cluster())
            .read(rollout.namespace(), state -> Optional.ofNullable(state.rollouts().find(key)));
    Answers.send(
        response,
        found
            .value()
            .map(
                stored ->
                    answers(false)
                        .ofRollout(new Outcome.RolloutStands(stored, false), found.position()))
            .orElseGet(() -> Answers.missing("Rollout " + key, found.position())));
  }

  @GetMapping({"/rollouts", ROLLOUTS})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope scope = Inputs.readable(request, cluster, namespace);
    Paging paging =
        Paging.of(Query.of(request, Paging.PARAMETERS), "rollouts", Listing.NAMESPACED_KEY);
    ClusterWriter.Reading<Page<Rollout>> page =
        writers
            .of(cluster)
            .read(
                Inputs.tenantOf(scope),
                state ->
                    Page.first(
                        paging.limit(),
                        Listing.gather(
                            scope,
                            paging.key(),
                            paging.limit(),
                            state.rollouts()::page,
                            Rollout::key)));
    Listing.send(
        response, page, paging, Rollout::key, (out, each) -> RolloutWriter.write(out, each, false));
  }

  @PostMapping(ROLLOUT + "/approve")
  void approve(HttpServletRequest request, HttpServletResponse response) throws IOException {
    steer(request, response, Permission.OPERATE, SteerRollout.Verb.APPROVE);
  }

  @PostMapping(ROLLOUT + "/pause")
  void pause(HttpServletRequest request, HttpServletResponse response) throws IOException {
    steer(request, response, Permission.ALLOCATE, SteerRollout.Verb.PAUSE);
  }

  @PostMapping(ROLLOUT + "/resume")
  void resume(HttpServletRequest request, HttpServletResponse response) throws IOException {
    steer(request, response, Permission.ALLOCATE, SteerRollout.Verb.RESUME);
  }

  @PostMapping(ROLLOUT + "/abort")
  void abort(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed rollout = Addressed.of(request, Permission.ALLOCATE);
    CommandRequest asked =
        new CommandRequest(request, Query.names(CommandRequest.DELETE_PARAMETERS, "rollback"));
    boolean leave = asked.query().text("rollback") != null && !asked.query().flag("rollback");
    submit(rollout, asked, leave ? SteerRollout.Verb.STOP : SteerRollout.Verb.ABORT, response);
  }

  @DeleteMapping(ROLLOUT)
  void delete(HttpServletRequest request, HttpServletResponse response) throws IOException {
    steer(request, response, Permission.ALLOCATE, SteerRollout.Verb.DELETE);
  }

  private void steer(
      HttpServletRequest request,
      HttpServletResponse response,
      Permission permission,
      SteerRollout.Verb verb)
      throws IOException {
    submit(
        Addressed.of(request, permission),
        new CommandRequest(request, CommandRequest.DELETE_PARAMETERS),
        verb,
        response);
  }

  private void submit(
      Addressed rollout, CommandRequest asked, SteerRollout.Verb verb, HttpServletResponse response)
      throws IOException {
    asked.submit(
        writers.of(rollout.cluster()),
        rollout.namespace(),
        new SteerRollout(
            rollout.namespace(),
            rollout.name(),
            asked.precondition(),
            verb,
            rollout.caller().subject()),
        asked.noBody(),
        answers(asked.dryRun())::ofRollout,
        response);
  }

  /** A rollout's refusal is about its own namespace alone. */
  private static PodAnswers answers(boolean dryRun) {
    return new PodAnswers(dryRun, Scope.NONE);
  }
}
