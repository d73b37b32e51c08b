package dev.shareledger.web;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * Clients for calls between the ledger's own processes.
 *
 * <p>Java 17 cannot close a client, and Tomcat reports a leak for each thread that outlives it with
 * the web application's class loader. So these threads do not inherit that from a request's.
 */
public final class HttpClients {
  private static final ClassLoader LOADER = HttpClients.class.getClassLoader();

  private HttpClients() {}

  /** It goes through no proxy, and is made at its first use because it is slow to start. */
  public static Supplier<HttpClient> direct(String name, Duration connectTimeout) {
    return SingletonSupplier.of(() -> build(name, connectTimeout));
  }

  private static HttpClient build(String name, Duration connectTimeout) {
    Thread current = Thread.currentThread();
    ClassLoader before = current.getContextClassLoader();
    // The client's selector thread takes the loader of the thread that builds it.
    current.setContextClassLoader(LOADER);
    try {
      return HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(connectTimeout)
          .executor(Executors.newCachedThreadPool(workers(name)))
          .build();
    } finally {
      current.setContextClassLoader(before);
    }
  }

  private static ThreadFactory workers(String name) {
    ThreadFactory named = Threads.named(name);
    return task -> {
      Thread thread = named.newThread(task);
      thread.setContextClassLoader(LOADER);
      return thread;
    };
  }
}
