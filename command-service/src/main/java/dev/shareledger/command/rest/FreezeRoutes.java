package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.value.Page;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Stops new grants in a cluster or a namespace, and lets them go on. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class FreezeRoutes {
  private static final String OF_NAMESPACE = "/namespaces/{namespace}/freeze";

  private record Item(@Nullable String namespace, Instant since, String resourceVersion) {}

  private record Change(
      @Nullable String namespace,
      String result,
      boolean frozen,
      @Nullable Instant since,
      @Nullable Boolean dryRun) {}

  private final Writers writers;

  FreezeRoutes(Writers writers) {
    this.writers = writers;
  }

  @PutMapping({"/freeze", OF_NAMESPACE})
  void freeze(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    set(cluster, namespace, true, request, response);
  }

  @DeleteMapping({"/freeze", OF_NAMESPACE})
  void thaw(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    set(cluster, namespace, false, request, response);
  }

  private void set(
      String cluster,
      @Nullable String namespace,
      boolean frozen,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    if (namespace == null) {
      Caller.of(request).require(Permission.OPERATE, cluster);
    } else {
      Caller.of(request).require(Permission.OPERATE, cluster, namespace);
      Inputs.label("namespace", namespace);
    }
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS);
    // In the cluster's own queue, so that a tenant's flood cannot keep its freeze waiting.
    asked.submit(
        writers.of(cluster),
        "",
        new Command.SetFreeze(namespace, frozen, asked.precondition()),
        asked.noBody(),
        wording(asked.dryRun()),
        response);
  }

  static Submission.Wording wording(boolean dryRun) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.FreezeSet set)) {
        return Answers.failure(outcome, position);
      }
      Freeze freeze = set.freeze();
      String result = !set.changed() ? "unchanged" : freeze != null ? "frozen" : "thawed";
      Change change =
          new Change(
              set.namespace(),
              result,
              freeze != null,
              freeze == null ? null : freeze.since(),
              dryRun ? true : null);
      Long version = freeze == null || (dryRun && set.changed()) ? null : freeze.version();
      return new Answer(200, position, version, Replies.json(change));
    };
  }

  @GetMapping("/freezes")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Scope scope = Caller.of(request).requireSome(Permission.READ, cluster);
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), "freezes", "/[a-z0-9-]*");
    ClusterWriter.Reading<List<Freeze>> all =
        writers.of(cluster).read(Inputs.tenantOf(scope), state -> state.freezes().all());
    NavigableMap<String, Freeze> visible = new TreeMap<>();
    for (Freeze freeze : all.value()) {
      if (freeze.namespace() == null || scope.covers(freeze.namespace())) {
        visible.put(keyOf(freeze), freeze);
      }
    }
    Listing.send(
        response,
        new ClusterWriter.Reading<>(
            Page.first(paging.limit(), visible.tailMap(paging.key(), false)), all.position()),
        paging,
        FreezeRoutes::keyOf,
        (out, freeze) ->
            out.writePOJO(
                new Item(freeze.namespace(), freeze.since(), Long.toString(freeze.version()))));
  }

  private static String keyOf(Freeze freeze) {
    return "/" + requireNonNullElse(freeze.namespace(), "");
  }
}
