package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.Page;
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
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Reads and deletes templates, groups, budgets and volume claims, which are their tenant's, and
 * quotas and limit ranges, which it may only read.
 */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class NamespacedRoutes {
  private static final String KIND =
      "/{plural:resourceclaimtemplates|resourcequotas|limitranges|podgroups"
          + "|poddisruptionbudgets|persistentvolumeclaims}";
  private static final String WITHIN = "/namespaces/{namespace}" + KIND;

  private final Writers writers;

  NamespacedRoutes(Writers writers) {
    this.writers = writers;
  }

  @GetMapping({KIND, WITHIN})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      @PathVariable String plural,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope scope = Inputs.readable(request, cluster, namespace);
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), plural, Listing.NAMESPACED_KEY);
    Kind kind = InventoryRoutes.kindOf(plural);
    ClusterWriter.Reading<Page<Described>> page =
        writers
            .of(cluster)
            .read(
                Inputs.tenantOf(scope),
                state -> Described.of(state, page(state.inventory(), kind, scope, paging)));
    Listing.send(response, page, paging, Described::key, Described::write);
  }

  private static Page<Stored<?>> page(Inventory inventory, Kind kind, Scope scope, Paging paging) {
    Listing.Source<Stored<?>> source =
        (namespace, after, limit) ->
            namespace == null
                ? inventory.page(kind, after, limit)
                : inventory.page(kind, namespace, after, limit);
    return Page.first(
        paging.limit(),
        Listing.gather(
            scope, paging.key(), paging.limit(), source, stored -> stored.object().key()));
  }

  @GetMapping(WITHIN + "/{name}")
  void get(
      @PathVariable String cluster,
      @PathVariable String namespace,
      @PathVariable String plural,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster, namespace);
    Query.of(request, Set.of());
    Kind kind = InventoryRoutes.kindOf(plural);
    String key = key(namespace, name);
    ClusterWriter.Reading<Optional<Described>> found =
        writers
            .of(cluster)
            .read(
                namespace,
                state ->
                    Optional.ofNullable(state.inventory().find(kind, key))
                        .map(stored -> Described.of(state, stored)));
    Answers.send(response, Answers.ofObject(kind, key, found));
  }

  @DeleteMapping(WITHIN + "/{name}")
  void delete(
      @PathVariable String cluster,
      @PathVariable String namespace,
      @PathVariable String plural,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Kind kind = InventoryRoutes.kindOf(plural);
    requireChange(Caller.of(request), cluster, kind, namespace);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    Command command = new Command.DeleteObject(kind, key(namespace, name), asked.precondition());
    asked.submit(
        writers.of(cluster), namespace, command, asked.noBody(), Answers::ofDeletion, response);
  }

  /** An admin of one namespace must not lift its limits. */
  static void requireChange(Caller caller, String cluster, Kind kind, String namespace) {
    if (kind == Kind.RESOURCE_QUOTA || kind == Kind.LIMIT_RANGE) {
      caller.require(Permission.MANAGE, cluster);
    } else {
      caller.require(Permission.ALLOCATE, cluster, namespace);
    }
  }

  private static String key(String namespace, String name) {
    return Claims.key(Inputs.label("namespace", namespace), Inputs.subdomain("name", name));
  }
}
