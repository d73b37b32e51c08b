package dev.shareledger.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HttpClientsTest {
  @Test
  void noThreadOfAClientKeepsItsCallersClassLoader() {
    Thread caller = Thread.currentThread();
    ClassLoader before = caller.getContextClassLoader();
    ClassLoader ofRequest = new ClassLoader(before) {};
    caller.setContextClassLoader(ofRequest);
    try {
      HttpClient client = HttpClients.direct("test", Duration.ofSeconds(1)).get();
      CompletableFuture.runAsync(() -> {}, client.executor().orElseThrow()).join();

      assertThat(Thread.getAllStackTraces().keySet())
          .filteredOn(thread -> ofRequest.equals(thread.getContextClassLoader()))
          .containsExactly(caller);
    } finally {
      caller.setContextClassLoader(before);
    }
  }
}
