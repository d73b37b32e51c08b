package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.device.SelectorEngine;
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
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reads and deletes the applied kinds that live in no namespace. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class InventoryRoutes {
  private static final String KIND =
      "/{plural:namespaces|nodes|deviceclasses|resourceslices|devicetaintrules|runtimeclasses|priorityclasses"
          + "|csinodes|csidrivers|storageclasses|persistentvolumes}";

  private static final Set<Kind> CLASSES =
      Set.of(Kind.DEVICE_CLASS, Kind.RUNTIME_CLASS, Kind.PRIORITY_CLASS, Kind.STORAGE_CLASS);

  private final Writers writers;

  private final SelectorEngine selectors;

  InventoryRoutes(Writers writers, SelectorEngine selectors) {
    this.selectors = selectors;
    this.writers = writers;
  }

  @GetMapping(KIND)
  void list(
      @PathVariable String cluster,
      @PathVariable String plural,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Kind kind = kindOf(plural);
    Scope scope = Caller.of(request).requireSome(Permission.READ, cluster);
    if (kind != Kind.NAMESPACE) {
      require(Caller.of(request), Permission.READ, cluster, kind, "");
    }
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), plural, "[a-z0-9.-]+");
    Set<String> only = kind == Kind.NAMESPACE ? scope.only() : null;
    ClusterWriter.Reading<Page<Described>> page =
        writers
            .of(cluster)
            .read(
                Inputs.tenantOf(scope),
                state ->
                    Described.of(
                        state,
                        only == null
                            ? state.inventory().page(kind, paging.key(), paging.limit())
                            : namespaces(state.inventory(), only, paging)));
    Listing.send(response, page, paging, Described::key, Described::write);
  }

  private static Page<Stored<?>> namespaces(Inventory inventory, Set<String> names, Paging paging) {
    NavigableMap<String, Stored<?>> found = new TreeMap<>();
    names.forEach(
        name -> found.computeIfAbsent(name, unused -> inventory.find(Kind.NAMESPACE, name)));
    return Page.first(paging.limit(), found.tailMap(paging.key(), false));
  }

  @GetMapping(KIND + "/{name}")
  void get(
      @PathVariable String cluster,
      @PathVariable String plural,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Kind kind = kindOf(plural);
    require(Caller.of(request), Permission.READ, cluster, kind, name);
    Query.of(request, Set.of());
    Inputs.subdomain("name", name);
    String tenant = Inputs.tenantOf(Caller.of(request).requireSome(Permission.READ, cluster));
    ClusterWriter.Reading<Optional<Described>> found =
        writers
            .of(cluster)
            .read(
                tenant,
                state ->
                    Optional.ofNullable(state.inventory().find(kind, name))
                        .map(stored -> Described.inFull(state, stored, selectors, writers.now())));
    Answers.send(response, Answers.ofObject(kind, name, found));
  }

  @DeleteMapping(KIND + "/{name}")
  void delete(
      @PathVariable String cluster,
      @PathVariable String plural,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Kind kind = kindOf(plural);
    require(Caller.of(request), Permission.MANAGE, cluster, kind, name);
    CommandRequest asked = new CommandRequest(request, CommandRequest.DELETE_PARAMETERS);
    Command command =
        new Command.DeleteObject(kind, Inputs.subdomain("name", name), asked.precondition());
    String tenant = Inputs.tenantOf(Caller.of(request).requireSome(Permission.MANAGE, cluster));
    asked.submit(
        writers.of(cluster), tenant, command, asked.noBody(), Answers::ofDeletion, response);
  }

  /**
   * A namespace is its tenant's. Whoever writes claims or pods must be able to see which classes
   * there are.
   */
  static void require(
      Caller caller, Permission permission, String cluster, Kind kind, String name) {
    if (kind == Kind.NAMESPACE) {
      caller.require(permission, cluster, name);
    } else if (CLASSES.contains(kind) && permission == Permission.READ) {
      caller.requireSome(permission, cluster);
    } else {
      caller.require(permission, cluster);
    }
  }

  static Kind kindOf(String plural) {
    return Stream.of(Kind.values())
        .filter(kind -> kind.plural().equals(plural))
        .findAny()
        .orElseThrow();
  }
}
