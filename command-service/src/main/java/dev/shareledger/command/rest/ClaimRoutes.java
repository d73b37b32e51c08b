package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Allocates, reads and releases claims. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class ClaimRoutes {
  private static final String CLAIMS = "/namespaces/{namespace}/claims";
  private static final Set<String> ALLOCATE_PARAMETERS =
      Query.names(CommandRequest.PARAMETERS, "node", "queue");
  private static final Set<String> RELEASE_PARAMETERS =
      Query.names(CommandRequest.PARAMETERS, "uid");
  private static final String CLAIM_KEY = "[a-z0-9-]+/[a-z0-9.-]+";

  private final Bodies bodies =
      new Bodies(ManifestReader.MAX_OBJECT_BYTES, 64 * ManifestReader.MAX_OBJECT_BYTES);
  private final Writers writers;
  private final ManifestReader reader;

  ClaimRoutes(Writers writers, ManifestReader reader) {
    this.writers = writers;
    this.reader = reader;
  }

  @PostMapping(CLAIMS)
  void allocate(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    Inputs.label("namespace", namespace);
    CommandRequest asked = new CommandRequest(request, ALLOCATE_PARAMETERS);
    if (asked.query().flag("queue")) {
      throw Problem.invalid(
          "queue", "\"true\" is not supported; a claim is allocated at once or refused");
    }
    String node = asked.query().text("node");
    if (node != null) {
      Inputs.subdomain("node", node);
    }
    ClusterWriter writer = writers.of(cluster);
    try (Bodies.Body body = bodies.read(request)) {
      ClaimDraft claim =
          Inputs.read(() -> reader.readClaim(body.bytes(), namespace, ClaimRoutes::nameSuffix));
      asked.submit(
          writer,
          namespace,
          new Command.AllocateClaim(claim, node, asked.precondition()),
          body.bytes(),
          Answers.ofClaim(asked.dryRun()),
          response);
    }
  }

  /**
   * Longer than Kubernetes' five characters: two callers given one name and spec would share one
   * allocation.
   */
  private static String nameSuffix() {
    return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }

  @DeleteMapping(CLAIMS + "/{name}")
  void release(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String cluster = Inputs.pathVariable(request, "cluster");
    String namespace = Inputs.pathVariable(request, "namespace");
    String name = Inputs.pathVariable(request, "name");
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    CommandRequest asked = new CommandRequest(request, RELEASE_PARAMETERS);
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
        Answers.ofRelease(asked.dryRun()),
        response);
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
    ClusterWriter.Reading<Optional<Claim>> found =
        writers
            .of(cluster)
            .read(namespace, state -> Optional.ofNullable(state.claims().find(namespace, name)));
    Answers.send(
        response,
        found
            .value()
            .map(
                claim ->
                    Answers.ofClaim(false)
                        .of(new Outcome.Allocated(claim, false), found.position()))
            .orElseGet(
                () ->
                    Answers.notFound(
                        "Claim " + namespace + "/" + name + " is not allocated.",
                        found.position())));
  }

  @GetMapping(CLAIMS)
  void list(
      @PathVariable String cluster,
      @PathVariable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster, namespace);
    send(cluster, new Scope(Set.of(Inputs.label("namespace", namespace))), request, response);
  }

  @GetMapping("/claims")
  void listAll(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    send(cluster, Caller.of(request).requireSome(Permission.READ, cluster), request, response);
  }

  private void send(
      String cluster, Scope scope, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), "claims", CLAIM_KEY);
    ClusterWriter.Reading<Page<Claim>> page =
        writers
            .of(cluster)
            .read(Inputs.tenantOf(scope), state -> page(state.claims(), scope.only(), paging));
    Listing.send(
        response,
        page,
        paging,
        claim -> claim.namespace() + "/" + claim.name(),
        (out, claim) -> ManifestWriter.write(out, claim, false));
  }

  private static Page<Claim> page(Claims claims, @Nullable Set<String> namespaces, Paging paging) {
    if (namespaces == null) {
      return claims.page(null, paging.key(), paging.limit());
    }
    SortedMap<String, Claim> found = new TreeMap<>();
    for (String namespace :
        namespaces.stream().sorted(Comparator.comparing(name -> name + "/")).toList()) {
      if (found.size() <= paging.limit()) {
        claims
            .page(namespace, paging.key(), paging.limit() + 1)
            .items()
            .forEach(claim -> found.put(claim.namespace() + "/" + claim.name(), claim));
      }
    }
    return Page.first(paging.limit(), found);
  }
}
