package dev.shareledger.cli.simulate;

import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Plays a node's part for its pods, as docs/pods.md asks. It runs nothing. */
final class Kubelet {
  private final Uplink uplink;
  private final Consumer<String> log;
  private final Map<String, Sandbox> sandboxes = new HashMap<>();
  private final Map<String, PodConduct> answered = new HashMap<>();
  private boolean mayRead = true;

  Kubelet(Uplink uplink, Consumer<String> log) {
    this.uplink = uplink;
    this.log = log;
  }

  /** Forgets the pods that are not listed, and returns those that need work or a new report. */
  List<PodAssignment> open(List<PodAssignment> pods, PodConduct conduct) {
    sandboxes.keySet().retainAll(pods.stream().map(PodAssignment::uid).collect(Collectors.toSet()));
    answered
        .keySet()
        .retainAll(pods.stream().map(PodAssignment::question).collect(Collectors.toSet()));
    return pods.stream().filter(pod -> !conduct.equals(answered.get(pod.question()))).toList();
  }

  /** Whether it is yet to start, which it must not before every one of its shares is enforced. */
  boolean awaitsShares(PodAssignment pod, List<Assignment> shares) {
    Set<String> claims =
        pod.json().get("claims").items().stream().map(Json::text).collect(Collectors.toSet());
    return !pod.action().equals("Stop")
        && !sandboxes.containsKey(pod.uid())
        && shares.stream()
            .anyMatch(
                share ->
                    !share.isEnforced()
                        && share.json().text("namespace").equals(pod.json().text("namespace"))
                        && claims.contains(share.json().text("claim")));
  }

  /** Whether there is only something to report. */
  boolean takesNoWork(PodAssignment pod) {
    Sandbox sandbox = sandboxes.get(pod.uid());
    return !pod.action().equals("Stop") && sandbox != null && !sandbox.isBehind(pod);
  }

  void answer(PodAssignment pod, PodConduct conduct) {
    if (pod.action().equals("Stop")) {
      log.accept("stopped " + pod.title());
      report(pod, Json.object("phase", "Succeeded"));
    } else {
      run(pod, conduct);
    }
    answered.put(pod.question(), conduct);
  }

  private void run(PodAssignment pod, PodConduct conduct) {
    boolean known = sandboxes.containsKey(pod.uid());
    Sandbox sandbox = sandboxes.computeIfAbsent(pod.uid(), uid -> new Sandbox(pod, past(pod)));
    if (sandbox.isBehind(pod)) {
      List<String> restarted = sandbox.follow(pod, conduct);
      boolean resize = pod.action().equals("Resize");
      log.accept(
          (resize || known ? "resized " : "runs ")
              + pod.title()
              + (restarted.isEmpty()
                  ? ""
                  : ", which it drained to restart " + String.join(", ", restarted)));
      if (resize && conduct.oomAfterResize() && sandbox.killOnce(pod)) {
        log.accept("had an OOM kill in " + pod.title());
      }
      if (!restarted.isEmpty()) {
        report(pod, sandbox.report(pod, conduct, restarted));
      }
    }
    report(pod, sandbox.report(pod, conduct, List.of()));
  }

  /** What earlier runs have reported of it; empty if the token may not read that. */
  private Json past(PodAssignment pod) {
    if (mayRead) {
      Response response = uplink.read(pod);
      mayRead = response.status() != 403;
      if (response.json().text("metadata", "uid").equals(pod.uid())) {
        return response.json();
      }
    }
    return Json.object();
  }

  private void report(PodAssignment pod, Json status) {
    Response response = uplink.report(pod, status);
    if (!response.succeeded()) {
      log.accept(Uplink.turnedDown(response));
    }
  }
}
