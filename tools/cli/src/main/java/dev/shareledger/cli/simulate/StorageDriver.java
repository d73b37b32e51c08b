package dev.shareledger.cli.simulate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.volume.Attachment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays a node's storage drivers, as docs/volumes.md asks. It attaches nothing. */
final class StorageDriver {
  private static final int MAX_TRIES = 3;
  private static final Duration AFTER_A_REFUSAL = Duration.ofSeconds(10);

  private record Volume(String driver, String name, String handle) {
    static Stream<Volume> allOf(PodAssignment pod) {
      return pod.json().get("volumes").items().stream()
          .map(each -> new Volume(each.text("driver"), each.text("volume"), each.text("handle")));
    }
  }

  private final Uplink uplink;
  private final Consumer<String> log;
  // The volumes that it has seen its pods use, with their failed tries. It detaches no others.
  private final Map<Volume, Integer> own = new LinkedHashMap<>();
  private final Map<String, List<Object>> reported = new HashMap<>();
  private final Map<String, Instant> notBefore = new HashMap<>();
  private final Set<String> exhausted = new HashSet<>();
  private Json limits = Json.object();

  StorageDriver(Uplink uplink, Consumer<String> log) {
    this.uplink = uplink;
    this.log = log;
  }

  /** Takes one step that a list asks for. Returns false if there is none. */
  boolean step(Json volumeLimits, List<PodAssignment> pods, StorageConduct conduct) {
    limits = volumeLimits;
    Set<Volume> wanted =
        pods.stream().flatMap(Volume::allOf).collect(Collectors.toCollection(LinkedHashSet::new));
    wanted.forEach(volume -> own.putIfAbsent(volume, 0));
    own.keySet().removeIf(volume -> !wanted.contains(volume) && !attachmentOf(volume).isPresent());
    for (String driver : new TreeSet<>(conduct.limits().keySet())) {
      if (Times.hasCome(dueAt(driver, conduct), Instant.now())) {
        report(driver, conduct);
        return true;
      }
    }
    Optional<Volume> unused =
        own.keySet().stream().filter(volume -> !wanted.contains(volume)).findFirst();
    unused.ifPresent(this::detach);
    Optional<Volume> missing =
        unused.isPresent()
            ? Optional.empty()
            : pods.stream()
                .filter(pod -> !pod.action().equals("Stop"))
                .flatMap(Volume::allOf)
                .filter(this::mayTry)
                .findFirst();
    missing.ifPresent(volume -> attach(volume, conduct));
    return unused.isPresent() || missing.isPresent();
  }

  /** When it next reports a limit; null for never. */
  @Nullable Instant nextReport(StorageConduct conduct) {
    return conduct.limits().keySet().stream()
        .map(driver -> dueAt(driver, conduct))
        .filter(Objects::nonNull)
        .min(Instant::compareTo)
        .orElse(null);
  }

  /** Whether a pod must not start yet. */
  boolean holdsUp(PodAssignment pod) {
    return !pod.action().equals("Stop")
        && !Volume.allOf(pod).allMatch(volume -> attachmentOf(volume).get("confirmed").isTrue());
  }

  private Json limitOf(String driver) {
    return find(limits, "driver", driver);
  }

  private Json attachmentOf(Volume volume) {
    return find(limitOf(volume.driver()).get("attachments"), "handle", volume.handle());
  }

  private static Json find(Json list, String field, String value) {
    return list.items().stream()
        .filter(each -> each.text(field).equals(value))
        .findAny()
        .orElse(Json.of(null));
  }

  private List<Object> wordOf(String driver, StorageConduct conduct) {
    long count = requireNonNull(conduct.limits().get(driver));
    return List.of(
        exhausted.contains(driver)
            ? Math.min(count, requireNonNullElse(conduct.slots(), count))
            : count,
        conduct.version());
  }

  private @Nullable Instant dueAt(String driver, StorageConduct conduct) {
    Json asked = limitOf(driver).get("refreshAt");
    Instant earliest = notBefore.getOrDefault(driver, Instant.EPOCH);
    if (!wordOf(driver, conduct).equals(reported.get(driver))) {
      return earliest;
    }
    return asked.isPresent()
        ? Collections.max(List.of(earliest, Instant.parse(asked.text())))
        : null;
  }

  private void report(String driver, StorageConduct conduct) {
    List<Object> word = wordOf(driver, conduct);
    // Also if the answer is that it is too soon, which is thrown.
    notBefore.put(driver, Instant.now().plusSeconds(1));
    Response response =
        uplink.reportLimit(
            driver,
            Json.object(
                "count",
                word.get(0),
                "sequence",
                Math.max(System.currentTimeMillis(), limitOf(driver).get("sequence").number() + 1),
                "driverVersion",
                word.get(1)));
    reported.put(driver, word);
    notBefore.put(
        driver, response.succeeded() ? Instant.EPOCH : Instant.now().plus(AFTER_A_REFUSAL));
    log.accept(
        response.succeeded()
            ? "reported a limit of " + word.get(0) + " for " + driver
            : Uplink.turnedDown(response));
  }

  /** It does not ask for a slot that the list says is not there. */
  private boolean mayTry(Volume volume) {
    Json attachment = attachmentOf(volume);
    Json free = limitOf(volume.driver()).get("free");
    return !attachment.get("confirmed").isTrue()
        && own.getOrDefault(volume, 0) < MAX_TRIES
        && (attachment.isPresent() || !free.isPresent() || free.number() > 0);
  }

  private void attach(Volume volume, StorageConduct conduct) {
    own.merge(volume, 1, Integer::sum);
    Response slot =
        uplink.aboutVolume(
            volume.driver(), volume.name(), route -> Request.put(route, Json.object()));
    if (!slot.succeeded()) {
      log.accept("got no slot: " + slot.failure(UnaryOperator.identity()).sentence());
      return;
    }
    boolean full =
        conduct.slots() != null && slot.json().get("attached").number() > conduct.slots();
    Attachment.Failure failure = full ? Attachment.Failure.CAPACITY : conduct.failure();
    if (full) {
      exhausted.add(volume.driver());
    }
    uplink.aboutVolume(
        volume.driver(),
        volume.name(),
        route ->
            Request.post(
                route.then("status"),
                Json.object(
                    "state",
                    failure == null ? "Attached" : "Failed",
                    "failure",
                    Objects.toString(failure, null))));
    log.accept(
        failure == null
            ? "attached volume " + volume.name()
            : "failed to attach volume " + volume.name() + ": " + failure);
  }

  private void detach(Volume volume) {
    uplink.aboutVolume(volume.driver(), volume.name(), Request::delete);
    own.remove(volume);
    log.accept("detached volume " + volume.name());
  }
}
