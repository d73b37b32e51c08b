package dev.shareledger.e2e.process;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Reply;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Callers that allocate, and release every other claim, each until one command gets no answer. */
final class Load {
  static final String CLAIMS = "/v1/clusters/default/namespaces/ml/claims";

  private static final int CALLERS = 16;
  private static final int MAX_CLAIMS_PER_CALLER = 5_000;

  /** An allocation or a release, which always carries the same idempotency key. */
  record Command(String claim, boolean release) {
    Reply sendTo(Api api) {
      String[] key = {"Idempotency-Key", (release ? "release-" : "allocate-") + claim};
      return release
          ? api.send("DELETE", CLAIMS + "/" + claim, null, key)
          : api.send("POST", CLAIMS, Fleet.claim(claim), key);
    }

    int success() {
      return release ? 200 : 201;
    }
  }

  private final Api api;
  private final Map<Command, Reply> acknowledged = new ConcurrentHashMap<>();
  private final Queue<Command> inDoubt = new ConcurrentLinkedQueue<>();
  private final List<CompletableFuture<Void>> callers = new ArrayList<>();

  /** Starts the callers. Their claims' names begin with the prefix. */
  Load(Api api, String prefix) {
    this.api = api;
    for (int i = 0; i < CALLERS; i++) {
      String caller = prefix + "-" + i;
      callers.add(CompletableFuture.runAsync(() -> call(caller), job -> new Thread(job).start()));
    }
  }

  private void call(String caller) {
    for (int i = 0; i < MAX_CLAIMS_PER_CALLER; i++) {
      String claim = caller + "-" + i;
      if (!send(new Command(claim, false)) || (i % 2 == 0 && !send(new Command(claim, true)))) {
        return;
      }
    }
  }

  private boolean send(Command command) {
    Reply reply;
    try {
      reply = command.sendTo(api);
    } catch (UncheckedIOException e) {
      inDoubt.add(command);
      return false;
    }
    if (reply.status() == 503) {
      inDoubt.add(command);
      return false;
    }
    if (reply.status() != command.success()) {
      throw new AssertionError(reply.toString());
    }
    acknowledged.put(command, reply);
    return true;
  }

  boolean hasEnded() {
    return callers.stream().allMatch(CompletableFuture::isDone);
  }

  void awaitEnd() {
    callers.forEach(CompletableFuture::join);
  }

  Map<Command, Reply> acknowledged() {
    return acknowledged;
  }

  List<Command> inDoubt() {
    return List.copyOf(inDoubt);
  }
}
