package dev.shareledger.cli.verify;

import dev.shareledger.ledger.verify.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Decodes lines on other threads, and hands them back in order on the caller's. It holds a few MiB.
 */
final class Decoding implements AutoCloseable {
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());
  private static final int BATCH_BYTES = 256 * 1024;
  private static final int BATCH_LINES = 256;

  /** {@link Line#read} or {@link Line#skim}. */
  interface Decoder {
    Line decode(byte[] bytes, long number);
  }

  private final Decoder decoder;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Queue<CompletableFuture<List<Line>>> running = new ArrayDeque<>();
  private final Consumer<Line> consumer;
  private List<Supplier<Line>> batch = new ArrayList<>();
  private int batchBytes;

  Decoding(Decoder decoder, Consumer<Line> consumer) {
    this.decoder = decoder;
    this.consumer = consumer;
  }

  void add(byte[] bytes, long number) {
    batch.add(() -> decoder.decode(bytes, number));
    batchBytes += bytes.length;
    if (batchBytes >= BATCH_BYTES || batch.size() == BATCH_LINES) {
      handOver(3 * THREADS);
    }
  }

  /** Returns once the consumer has had every line. */
  void finish() {
    handOver(0);
  }

  private void handOver(int mayStillRun) {
    List<Supplier<Line>> full = batch;
    batch = new ArrayList<>();
    batchBytes = 0;
    running.add(
        CompletableFuture.supplyAsync(() -> full.stream().map(Supplier::get).toList(), threads));
    while (running.size() > mayStillRun) {
      running.remove().join().forEach(consumer);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
