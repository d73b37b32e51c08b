package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Applies objects, claims and pods, all or none. Each needs its own permission. */
@RestController
public final class ApplyRoutes {
  private static final Set<String> PARAMETERS = Query.names(CommandRequest.PARAMETERS, "namespace");
  private static final int MAX_BYTES = ManifestReader.MAX_APPLY_BYTES;

  // Apart, so that tenants' large bodies cannot keep the inventory from being updated.
  private final Bodies ofAdmins = Bodies.ofTheFleet(MAX_BYTES, 2 * MAX_BYTES);
  private final Bodies ofTenants = new Bodies(MAX_BYTES, MAX_BYTES);

  private final Writers writers;
  private final ManifestReader reader;

  ApplyRoutes(Writers writers, ManifestReader reader) {
    this.writers = writers;
    this.reader = reader;
  }

  @PostMapping("/v1/clusters/{cluster}/apply")
  void apply(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    // Every role that may apply anything has this.
    Scope scope = caller.requireSome(Permission.ALLOCATE, cluster);
    boolean admin = caller.namespaces(Permission.MANAGE, cluster).isAll();
    CommandRequest asked = new CommandRequest(request, PARAMETERS);
    String namespace = asked.query().text("namespace");
    if (namespace != null) {
      Inputs.label("namespace", namespace);
    }
    ClusterWriter writer = writers.of(cluster);
    try (Bodies.Body body = (admin ? ofAdmins : ofTenants).read(request)) {
      List<Entry> entries = Inputs.read(() -> reader.readObjects(body.bytes(), namespace));
      if (!admin) {
        entries.forEach(entry -> require(caller, cluster, entry));
      }
      asked.submit(
          writer,
          admin ? "" : tenantOf(entries, scope),
          command(entries, asked.precondition()),
          body.bytes(),
          Answers.ofApply(entries, asked.dryRun()),
          response);
    }
  }

  private static void require(Caller caller, String cluster, Entry entry) {
    Manifest manifest = entry.manifest();
    ClaimManifest claim = entry.claim();
    PodManifest pod = entry.pod();
    try {
      if (claim != null) {
        caller.require(Permission.ALLOCATE, cluster, claim.claim().namespace());
        if (claim.allocation() != null) {
          throw Problem.forbidden(
              "It has status.allocation, and only an admin of the whole cluster may have that adopted.");
        }
      } else if (pod != null) {
        caller.require(Permission.ALLOCATE, cluster, pod.pod().namespace());
        if (pod.pod().spec().nodeName() != null) {
          throw Problem.forbidden(
              "It has spec.nodeName, and only an admin of the whole cluster may have that adopted. To pin a new pod, post it to its namespace's pods.");
        }
      } else if (manifest != null
          && manifest.object() instanceof InventoryObject.Namespaced object) {
        NamespacedRoutes.requireChange(caller, cluster, object.kind(), object.namespace());
      } else if (manifest != null) {
        InventoryRoutes.require(
            caller, Permission.MANAGE, cluster, manifest.object().kind(), entry.name());
      }
    } catch (Problem forbidden) {
      throw Problem.forbidden(
          "Cannot apply "
              + entry.kind()
              + " "
              + Problem.quoted(entry.name())
              + ". "
              + forbidden.getMessage());
    }
  }

  /** A caller for every namespace must not fill the cluster's own place in the queue either. */
  private static String tenantOf(List<Entry> entries, Scope scope) {
    return entries.stream()
        .filter(entry -> entry.skipped() == null)
        .map(entry -> requireNonNullElse(entry.namespace(), entry.name()))
        .findFirst()
        .orElseGet(() -> Inputs.tenantOf(scope));
  }

  private static Command command(List<Entry> entries, Precondition precondition) {
    List<Manifest> objects =
        entries.stream().map(Entry::manifest).filter(Objects::nonNull).toList();
    List<ClaimManifest> claims =
        entries.stream().map(Entry::claim).filter(Objects::nonNull).toList();
    List<PodManifest> pods = entries.stream().map(Entry::pod).filter(Objects::nonNull).toList();
    int count = objects.size() + claims.size() + pods.size();
    if (precondition.mustExist() && count != 1) {
      throw Problem.invalid("If-Match", "is about one object, and the body applies " + count);
    }
    return new Command.ApplyObjects(objects, claims, pods, precondition);
  }
}
