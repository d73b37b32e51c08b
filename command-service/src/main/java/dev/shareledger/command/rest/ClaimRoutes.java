package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.cluster.MirrorReadings;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.claim.ChangeReader;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Allocates or queues claims, reads them, and releases or withdraws them. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class ClaimRoutes {
  private static final String CLAIMS = "/namespaces/{namespace}/claims";

  private final Bodies bodies =
      new Bodies(ManifestReader.MAX_OBJECT_BYTES, 64 * ManifestReader.MAX_OBJECT_BYTES);
  private final Bodies lists = new Bodies(SmallBody.MAX_BYTES, 16 * SmallBody.MAX_BYTES);
  private final Writers writers;
  private final ManifestReader reader;

  private final SelectorEngine selectors;

  ClaimRoutes(Writers writers, ManifestReader reader, SelectorEngine selectors) {
    this.selectors = selectors;
    this.writers = writers;
    this.reader = reader;
  }

  @PostMapping(CLAIMS)
  void allocate(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    Inputs.label("namespace", namespace);
    CommandRequest asked = new CommandRequest(request, ClaimOrder.PARAMETERS);
    ClaimOrder order = new ClaimOrder(namespace, asked);
    Submission.Wording wording = answers(request, cluster, asked.dryRun())::ofAllocation;
    ClusterWriter writer = writers.of(cluster);
    if (asked.dryRun() && writer.mirrors(namespace)) {
      wording = Unjudged.around(wording, writer, namespace, MirrorReadings::ofClaim);
    }
    try (Bodies.Body body = bodies.read(request)) {
      asked.submit(
          writer, namespace, order.command(body.bytes(), reader), body.bytes(), wording, response);
    }
  }

  static ClaimAnswers answers(HttpServletRequest request, String cluster, boolean dryRun) {
    return new ClaimAnswers(dryRun, Caller.of(request).namespaces(Permission.READ, cluster));
  }

  @DeleteMapping(CLAIMS + "/{name}")
  void release(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    String name = Inputs.pathVariable(request, "name");
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    Command command =
        new Command.ReleaseClaim(
            Inputs.label("namespace", namespace),
            Inputs.subdomain("name", name),
            asked.precondition());
    asked.submit(
        writers.of(cluster),
        namespace,
        command,
        asked.noBody(),
        new ClaimAnswers(asked.dryRun(), Scope.NONE)::ofRelease,
        response);
  }

  @PostMapping("/namespaces/{namespace}/release")
  void releaseTogether(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    Inputs.label("namespace", namespace);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    ClusterWriter writer = writers.of(cluster);
    try (Bodies.Body body = lists.read(request)) {
      asked.submit(
          writer,
          namespace,
          Inputs.read(() -> ChangeReader.releases(body.bytes(), namespace)),
          body.bytes(),
          new ClaimAnswers(asked.dryRun(), Scope.NONE)::ofRelease,
          response);
    }
  }

  @GetMapping(CLAIMS + "/{name}")
  void get(
      @PathVariable String cluster,
      @PathVariable String namespace,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster, namespace);
    Query.of(request, Set.of());
    Inputs.label("namespace", namespace);
    Inputs.subdomain("name", name);
    ClaimAnswers answers = answers(request, cluster, false);
    ClusterWriter.Reading<LongFunction<Answer>> found =
        writers
            .of(cluster)
            .read(
                namespace,
                state ->
                    answers.ofReading(state, Decider.inspect(state, namespace, name, selectors)));
    Answers.send(response, found.value().apply(found.position()));
  }

  @GetMapping({"/claims", CLAIMS})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope scope = Inputs.readable(request, cluster, namespace);
    ClaimList list = ClaimList.of(scope, Query.of(request, ClaimList.PARAMETERS));
    Listing.send(
        response,
        writers.of(cluster).read(Inputs.tenantOf(scope), list::read),
        list.paging(),
        ClaimList.Item::key,
        (out, item) -> item.writer().accept(out));
  }
}
