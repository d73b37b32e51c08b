package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.cluster.MirrorReadings;
import dev.shareledger.domain.cluster.PodReadings;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.pod.PodBodies;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Places or queues pods, reads and stops them, and takes their nodes' reports. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class PodRoutes {
  private static final String PODS = "/namespaces/{namespace}/pods";
  private static final Set<String> PLACING = Query.names(CommandRequest.PARAMETERS, "queue");
  private static final Set<String> DELETING =
      Query.names(CommandRequest.DELETE_PARAMETERS, "gracePeriodSeconds");

  private final Bodies bodies =
      new Bodies(ManifestReader.MAX_OBJECT_BYTES, 64 * ManifestReader.MAX_OBJECT_BYTES);
  // Apart, so that tenants' large pods cannot keep nodes from reporting.
  private final Bodies reports =
      Bodies.ofTheFleet(ManifestReader.MAX_OBJECT_BYTES, 16 * ManifestReader.MAX_OBJECT_BYTES);
  private final Writers writers;
  private final ManifestReader reader;
  private final SelectorEngine selectors;

  PodRoutes(Writers writers, ManifestReader reader, SelectorEngine selectors) {
    this.writers = writers;
    this.reader = reader;
    this.selectors = selectors;
  }

  @PostMapping(PODS)
  void place(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    Caller caller = Caller.of(request);
    caller.require(Permission.ALLOCATE, cluster, namespace);
    Inputs.label("namespace", namespace);
    CommandRequest asked = new CommandRequest(request, PLACING);
    boolean queue = asked.query().flag("queue");
    ClusterWriter writer = writers.of(cluster);
    try (Bodies.Body body = bodies.read(request)) {
      // Kubernetes would honour what the ledger does not model, so a mirror names it and goes on.
      Faults faults =
          asked.dryRun() && writer.mirrors(namespace) ? Faults.tolerant() : new Faults();
      PodDraft pod =
          Inputs.read(
              () -> reader.readPod(body.bytes(), namespace, ClaimOrder::nameSuffix, faults));
      Submission.Wording wording =
          new PodAnswers(asked.dryRun(), caller.namespaces(Permission.READ, cluster))::ofPlacing;
      if (faults.isTolerant()) {
        wording =
            Unjudged.around(
                wording,
                writer,
                namespace,
                state ->
                    MirrorReadings.ofDraft(state, pod.spec(), List.copyOf(faults.passedOver())));
      }
      asked.submit(
          writer,
          namespace,
          new PodCommand.PlacePod(pod, queue, asked.precondition()),
          body.bytes(),
          wording,
          response);
    }
  }

  @GetMapping(PODS + "/{name}")
  void get(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed pod = Addressed.of(request, Permission.READ_WAITING);
    Query.of(request, Set.of());
    String key = Pod.key(pod.namespace(), pod.name());
    record Found(PodView view, MirrorReadings.Caveat caveat) {}
    ClusterWriter.Reading<Optional<Found>> found =
        writers
            .of(pod.cluster())
            .read(
                pod.namespace(),
                state ->
                    Optional.ofNullable(state.pods().find(key))
                        .map(
                            stored ->
                                new Found(
                                    PodReadings.viewOf(state, stored, selectors),
                                    MirrorReadings.ofPod(state, stored, selectors))));
    if (!pod.readable().covers(pod.namespace())
        && found.value().filter(one -> one.view().pod().berth() != null).isPresent()) {
      throw Problem.forbidden(
          "Pod " + key + " has been placed, and a nominator may read only the pods that wait.");
    }
    Answers.send(
        response,
        found
            .value()
            .map(
                one ->
                    Unjudged.into(
                        new PodAnswers(false, pod.readable())
                            .ofPod(200, one.view(), false, found.position()),
                        one.caveat()))
            .orElseGet(() -> Answers.missing("Pod " + key, found.position())));
  }

  @GetMapping({"/pods", PODS})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope scope = Inputs.permitted(request, Permission.READ_WAITING, cluster, namespace);
    Scope readable = Caller.of(request).namespaces(Permission.READ, cluster);
    PodList list = PodList.of(scope, readable, Query.of(request, PodList.PARAMETERS));
    PodAnswers answers = new PodAnswers(false, readable);
    Listing.send(
        response,
        writers.of(cluster).read(Inputs.tenantOf(scope), list::read),
        list.paging(),
        PodList::keyOf,
        (out, view) -> answers.write(out, view, false));
  }

  @DeleteMapping(PODS + "/{name}")
  void delete(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Addressed pod = Addressed.of(request, Permission.ALLOCATE);
    CommandRequest asked = new CommandRequest(request, DELETING);
    Long grace = asked.query().number("gracePeriodSeconds", 0, Integer.MAX_VALUE);
    asked.submit(
        writers.of(pod.cluster()),
        pod.namespace(),
        new PodCommand.DeletePod(pod.namespace(), pod.name(), asked.precondition(), grace),
        asked.noBody(),
        new PodAnswers(asked.dryRun(), pod.readable())::ofDeletion,
        response);
  }

  @PostMapping(PODS + "/{name}/status")
  void report(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Set<String> permitted =
        Caller.of(request).requireNode(Inputs.pathVariable(request, "cluster"), null).only();
    Addressed pod = Addressed.unchecked(request);
    CommandRequest asked =
        new CommandRequest(request, CommandRequest.DELETE_PARAMETERS).unconditional();
    ClusterWriter writer = writers.of(pod.cluster());
    try (Bodies.Body body = reports.read(request)) {
      PodReport report = Inputs.read(() -> PodBodies.report(body.bytes()));
      asked.submit(
          writer,
          DriverRoutes.laneOf(permitted == null ? null : Collections.min(permitted)),
          new PodCommand.ReportPod(
              pod.namespace(), pod.name(), asked.query().text("uid"), report, permitted),
          body.bytes(),
          new PodAnswers(asked.dryRun(), Scope.NONE)::ofReport,
          response);
    }
  }
}
