package dev.shareledger.benchmark;

import dev.shareledger.benchmark.kube.KubeClient;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Has a fresh Kubernetes allocate the benchmark's claims on the benchmark's fleet. Each needs a
 * pod.
 */
final class SchedulerRun implements AutoCloseable {
  private static final String DRA = "/apis/resource.k8s.io/v1";
  private static final String CLAIMS = DRA + "/namespaces/" + Workload.TENANT + "/resourceclaims";
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final int WARMUP = 50;
  private static final String NODE =
      """
      {"metadata": {"name": "%s"}, "status": {"capacity": {"cpu": "64", "memory": "512Gi", "pods": "250"}}}
      """;
  // With 1.34, a slice gives out more than its first GPU only if a device that no class selects
  // stands before it.
  private static final String SLICE =
      """
      {"metadata": {"name": "%1$s"}, "spec": {"driver": "gpu.example.com", "nodeName": "%1$s",
        "pool": {"name": "%1$s", "generation": 1, "resourceSliceCount": 1},
        "devices": [{"name": "spare", "capacity": {"memory": {"value": "1Pi"}}}%2$s]}}
      """;
  private static final String GPU =
      """
      , {"name": "gpu-%s", "allowMultipleAllocations": true, "attributes": {"uuid": {"string": "GPU-%s"}},
        "capacity": {"memory": {"value": "80Gi", "requestPolicy": {"default": "5Gi", "validRange": {"min": "5Gi", "step": "5Gi"}}}}}
      """;
  private static final String CLASS =
      """
      {"metadata": {"name": "gpu"}, "spec": {"selectors": [{"cel": {"expression": "'uuid' in device.attributes['gpu.example.com']"}}]}}
      """;
  private static final String POD =
      """
      {"metadata": {"name": "%1$s"}, "spec": {"containers": [{"name": "main", "image": "none"}],
        "resourceClaims": [{"name": "gpu", "resourceClaimName": "%1$s"}]}}
      """;

  private final KubeClient kube;
  private final ExecutorService clients;
  private final Set<String> allocated = new HashSet<>();
  private final Semaphore seen = new Semaphore(0);
  private volatile @Nullable String ended;

  SchedulerRun(KubeClient kube, int clients) {
    this.kube = kube;
    // One more for the watch.
    this.clients = Executors.newFixedThreadPool(clients + 1);
  }

  /** Returns once the scheduler has taken the fleet in and allocated from it. */
  void prepare(int nodes) throws InterruptedException {
    kube.create(
        "/api/v1/namespaces",
        Json.object("metadata", Json.object("name", Workload.TENANT)).toString());
    kube.create(DRA + "/deviceclasses", CLASS);
    atOnce(
        nodes,
        number -> {
          String node = "node-" + number;
          kube.create("/api/v1/nodes", NODE.formatted(node));
          kube.create(
              DRA + "/resourceslices",
              SLICE.formatted(
                  node,
                  IntStream.range(0, Workload.GPUS_PER_NODE)
                      .mapToObj(gpu -> GPU.formatted(gpu, node + "-" + gpu))
                      .collect(Collectors.joining())));
        });
    clients.execute(this::follow);
    rate("warm-", WARMUP);
  }

  /** The server hangs up on a watcher that falls behind, so it resumes. */
  private void follow() {
    // From the server's cache as it is: waiting for that to be current can fail.
    String version = "0";
    while (ended == null && !clients.isShutdown()) {
      try (Stream<Json> events = kube.watch(CLAIMS, version)) {
        for (Json event : (Iterable<Json>) events::iterator) {
          Json claim = event.get("object");
          version = claim.text("metadata", "resourceVersion");
          if (event.text("type").equals("ERROR")) {
            ended = claim.text("message");
          } else if (claim.get("status", "allocation").isPresent()
              && allocated.add(claim.text("metadata", "name"))) {
            seen.release();
          }
        }
      } catch (UncheckedIOException | Failure e) {
        ended = e.toString();
      }
    }
    // Wakes whoever waits for a claim.
    seen.release(Integer.MAX_VALUE / 2);
  }

  /** Claims a second, from the first submitted until the last is seen allocated. */
  double rate(String prefix, int claims) throws InterruptedException {
    long start = System.nanoTime();
    atOnce(claims, number -> submit(prefix + number));
    await(claims);
    return claims * 1e9 / (System.nanoTime() - start);
  }

  /** Microseconds until each is seen allocated. */
  Histogram oneAtATime(int claims) throws InterruptedException {
    Histogram micros = new Histogram(3);
    // The last bindings are still being written.
    Thread.sleep(1_000);
    for (int number = 0; number < claims; number++) {
      long start = System.nanoTime();
      submit("single-" + number);
      await(1);
      micros.recordValue((System.nanoTime() - start) / 1_000);
    }
    return micros;
  }

  private void submit(String name) {
    kube.create(CLAIMS, Workload.claim(name));
    kube.create("/api/v1/namespaces/" + Workload.TENANT + "/pods", POD.formatted(name));
  }

  private void await(int claims) throws InterruptedException {
    if (!seen.tryAcquire(claims, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw Failure.error(
          "kube-scheduler allocated only " + seen.availablePermits() + " of " + claims + " claims");
    }
    if (ended != null) {
      throw Failure.error("the watch on Kubernetes' claims has ended: " + ended);
    }
  }

  private void atOnce(int count, IntConsumer task) {
    try {
      CompletableFuture.allOf(
              IntStream.range(0, count)
                  .mapToObj(
                      number -> CompletableFuture.runAsync(() -> task.accept(number), clients))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }

  @Override
  public void close() {
    clients.shutdownNow();
  }
}
