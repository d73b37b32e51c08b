package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.ManifestWriter;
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

/** Reads and deletes ResourceClaimTemplates. They are their tenant's, as claims are. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class TemplateRoutes {
  private static final Kind KIND = Kind.CLAIM_TEMPLATE;
  private static final String TEMPLATES = "/namespaces/{namespace}/resourceclaimtemplates";

  private final Writers writers;

  TemplateRoutes(Writers writers) {
    this.writers = writers;
  }

  @GetMapping({"/resourceclaimtemplates", TEMPLATES})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope scope = Inputs.readable(request, cluster, namespace);
    Paging paging =
        Paging.of(Query.of(request, Paging.PARAMETERS), KIND.plural(), Listing.NAMESPACED_KEY);
    ClusterWriter.Reading<Page<Stored<?>>> page =
        writers
            .of(cluster)
            .read(Inputs.tenantOf(scope), state -> page(state.inventory(), scope, paging));
    Listing.send(response, page, paging, stored -> stored.object().key(), ManifestWriter::write);
  }

  private static Page<Stored<?>> page(Inventory inventory, Scope scope, Paging paging) {
    Listing.Source<Stored<?>> source =
        (namespace, after, limit) ->
            namespace == null
                ? inventory.page(KIND, after, limit)
                : inventory.page(KIND, namespace, after, limit);
    return Page.first(
        paging.limit(),
        Listing.gather(
            scope, paging.key(), paging.limit(), source, stored -> stored.object().key()));
  }

  @GetMapping(TEMPLATES + "/{name}")
  void get(
      @PathVariable String cluster,
      @PathVariable String namespace,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster, namespace);
    Query.of(request, Set.of());
    String key = key(namespace, name);
    ClusterWriter.Reading<Optional<Stored<?>>> found =
        writers
            .of(cluster)
            .read(namespace, state -> Optional.ofNullable(state.inventory().find(KIND, key)));
    Answers.send(response, Answers.ofObject(KIND, key, found));
  }

  @DeleteMapping(TEMPLATES + "/{name}")
  void delete(
      @PathVariable String cluster,
      @PathVariable String namespace,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    Command command = new Command.DeleteObject(KIND, key(namespace, name), asked.precondition());
    asked.submit(
        writers.of(cluster), namespace, command, asked.noBody(), Answers::ofDeletion, response);
  }

  private static String key(String namespace, String name) {
    return Claims.key(Inputs.label("namespace", namespace), Inputs.subdomain("name", name));
  }
}
