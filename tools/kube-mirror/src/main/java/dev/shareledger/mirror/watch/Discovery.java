package dev.shareledger.mirror.watch;

import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.mirror.objects.MirroredKind;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster is and serves to this user.
 *
 * @param identity the UID of kube-system, which lasts as long as the cluster
 * @param forbidden the kinds that the user may not list or watch
 */
record Discovery(
    String kubernetes,
    @Nullable String identity,
    List<Served> served,
    List<MirroredKind> forbidden) {
  private static final int MAX_VERSION_BYTES = 64 << 10;

  /** Tries each version, since what the discovery documents list may still be forbidden. */
  static Discovery of(KubeApi api) throws IOException, InterruptedException {
    String kubernetes;
    try (InputStream body = api.get("/version", Served.PATIENCE)) {
      kubernetes = Json.parse(body.readNBytes(MAX_VERSION_BYTES)).text("gitVersion");
    }
    if (kubernetes.isEmpty()) {
      throw new IOException("it does not answer as Kubernetes does");
    }
    List<Served> served = new ArrayList<>();
    List<MirroredKind> forbidden = new ArrayList<>();
    for (MirroredKind kind : MirroredKind.ALL) {
      try {
        bestVersion(api, kind).ifPresent(served::add);
      } catch (KubeApi.Refusal refusal) {
        if (refusal.status() != 403
            || kind.equals(MirroredKind.NODE)
            || kind.equals(MirroredKind.POD)) {
          throw refusal;
        }
        forbidden.add(kind);
      }
    }
    List<String> uids = new ArrayList<>();
    Served namespaces = new Served(MirroredKind.NAMESPACE, "v1");
    if (served.contains(namespaces)) {
      namespaces.list(
          api, "fieldSelector=metadata.name%3Dkube-system", found -> uids.add(found.uid()));
    }
    return new Discovery(kubernetes, uids.isEmpty() ? null : uids.get(0), served, forbidden);
  }

  private static Optional<Served> bestVersion(KubeApi api, MirroredKind kind)
      throws IOException, InterruptedException {
    for (String version : kind.versions()) {
      Served candidate = new Served(kind, version);
      try {
        String now = candidate.list(api, "limit=1", unused -> {}).resourceVersion();
        api.get(candidate.watch(now, Duration.ofSeconds(1)) + "&limit=1", Served.PATIENCE).close();
        return Optional.of(candidate);
      } catch (KubeApi.Refusal refusal) {
        if (refusal.status() != 404 || kind.group().isEmpty()) {
          throw refusal;
        }
      }
    }
    return Optional.empty();
  }

  /** The release does not count: servers of two releases answer in turn during an upgrade. */
  boolean servesTheSameAs(Discovery other) {
    return served.equals(other.served) && Objects.equals(identity, other.identity);
  }

  Feed.Source source() {
    return new Feed.Source(
        false,
        kubernetes,
        identity,
        MirroredKind.otherThan(served.stream().map(Served::kind).toList()));
  }
}
