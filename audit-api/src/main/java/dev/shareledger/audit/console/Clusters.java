package dev.shareledger.audit.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import java.time.Duration;
import java.util.List;

/**
 * The clusters, from this service's own database, so that history can be read while commands are
 * down.
 */
final class Clusters {
  private static final int MAX_OFFERED = 12;
  private static final Duration OFFER_LIFE = Duration.ofSeconds(5);

  private final Views views;
  private final EventLog log;
  private final Cache<String, Visit.Cluster> byOrigin =
      Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();
  private final Cache<Scope, List<String>> offers =
      Caffeine.newBuilder()
          .maximumSize(1_000)
          .expireAfterWrite(OFFER_LIFE)
          .executor(Runnable::run)
          .build();

  Clusters(Views views, AuditDatabase database) {
    this.views = views;
    log = new EventLog(database.pool());
  }

  List<String> visibleTo(Caller caller) {
    return within(caller.clusters(Permission.READ));
  }

  /** The first few, for every page's menu. They are kept a moment, as finding them reads all. */
  List<String> offeredTo(Caller caller) {
    return offers.get(
        caller.clusters(Permission.READ),
        readable -> within(readable).stream().limit(MAX_OFFERED).toList());
  }

  private List<String> within(Scope readable) {
    return views.all().stream()
        .map(view -> view.cluster().name())
        .filter(readable::covers)
        .sorted()
        .toList();
  }

  Visit.Cluster open(Caller caller, String name) {
    caller.requireSome(Permission.READ, name);
    ClusterHead head = views.find(name).cluster();
    return byOrigin.get(
        head.origin(),
        unused -> {
          RecordedEvent first = log.read(head.id(), 0);
          return new Visit.Cluster(
              name,
              first.event() instanceof ClusterCreated created
                  && created.mode().equals(ClusterInfo.MIRROR),
              "simulated".equals(first.envelope().attribution().reference()));
        });
  }
}
