package dev.shareledger.projection.rest;

import dev.shareledger.projection.processor.Projections;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;

/** Tells an operator how far a cluster's views have come. */
@RestController
public final class ProjectionRoutes {
  private record Item(
      String name,
      long position,
      long lag,
      String state,
      @Nullable Long stuckAt,
      @Nullable String error) {}

  private final Projections projections;

  ProjectionRoutes(Projections projections) {
    this.projections = projections;
  }

  @GetMapping("/v1/ops/clusters/{cluster}/projections")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query.of(request, Set.of());
    LiveView view = projections.view(cluster).orElseThrow(() -> Problem.noCluster(cluster));
    Item item =
        new Item(
            LiveView.PROJECTION,
            view.position(),
            view.lag(),
            view.error() == null ? "Running" : "Failed",
            projections.stuckAt(view).orElse(null),
            view.error());
    Replies.ok(
        response, view.position(), Replies.list(List.of(item), null, JsonGenerator::writePOJO));
  }
}
