package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.allocation.PoolStatus;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.cluster.Evictions;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;

/** Reads how the pools stand, and whom taints evict. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class FleetRoutes {
  // Bounds the writer's time for one page, where evictions are rare.
  private static final int MAX_CLAIMS_SEEN = 20_000;

  private final Writers writers;
  private final SelectorEngine selectors;

  FleetRoutes(Writers writers, SelectorEngine selectors) {
    this.writers = writers;
    this.selectors = selectors;
  }

  @GetMapping("/pools")
  void pools(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster);
    Query query = Query.of(request, Query.names(Paging.PARAMETERS, "driver", "pool"));
    Paging paging = Paging.of(query, "pools", "[^/]+/.+");
    String driver = query.text("driver");
    String pool = query.text("pool");
    Listing.send(
        response,
        writers
            .of(cluster)
            .read(
                "",
                state ->
                    Decider.pools(state, selectors, driver, pool, paging.key(), paging.limit())),
        paging,
        PoolStatus::key,
        JsonGenerator::writePOJO);
  }

  @GetMapping("/evictions")
  void evictions(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster);
    Query query = Query.of(request, Query.names(Paging.PARAMETERS, "rule"));
    Paging paging = Paging.of(query, "evictions", Listing.NAMESPACED_KEY);
    String rule = query.text("rule");
    ClusterWriter.Reading<Optional<Page<Evictions.Entry>>> reading =
        writers
            .of(cluster)
            .read(
                "",
                state ->
                    rule != null && state.inventory().find(Kind.DEVICE_TAINT_RULE, rule) == null
                        ? Optional.empty()
                        : Optional.of(
                            new Evictions(state, selectors, rule, writers.now())
                                .page(paging.key(), MAX_CLAIMS_SEEN)));
    Page<Evictions.Entry> page =
        reading
            .value()
            .orElseThrow(
                () ->
                    Problem.notFound(
                        Kind.DEVICE_TAINT_RULE + " " + rule + " has not been applied."));
    Listing.send(
        response,
        new ClusterWriter.Reading<>(
            page.cut(paging.limit(), Evictions.Entry::key), reading.position()),
        paging,
        Evictions.Entry::key,
        FleetRoutes::write);
  }

  private static void write(JsonGenerator out, Evictions.Entry entry) {
    out.writeStartObject();
    out.writeStringProperty("namespace", entry.claim().namespace());
    out.writeStringProperty("claim", entry.claim().name());
    Output.textUnlessNull(out, "node", entry.claim().node());
    LifeWriter.eviction(out, entry.eviction());
    out.writeBooleanProperty("preview", entry.preview());
    out.writeEndObject();
  }
}
