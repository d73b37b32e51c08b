package dev.shareledger.projection.processor;

import dev.shareledger.projection.feed.ClusterFeed;
import dev.shareledger.projection.feed.FeedSource;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.generation.Fold;
import dev.shareledger.projection.generation.Generations;
import dev.shareledger.store.view.LiveView;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.async.SequentialPolicy;
import org.axonframework.eventhandling.pooled.PooledStreamingEventProcessor;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.messaging.unitofwork.UnitOfWork;
import org.jspecify.annotations.Nullable;

/** The processor of one cluster's live view. After a failure it takes no further event. */
final class Projection implements EventMessageHandler {
  // Any size would do: a chunk's events share a token, so Axon never splits them.
  private static final int BATCH_SIZE = 1_000;
  private static final long CLAIM_RETRY_MILLIS = 2_000;

  private final Machinery machinery;
  private final LiveView view;
  private final ClusterFeed feed;
  private final FeedSource source;
  private final PooledStreamingEventProcessor processor;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private volatile long activeNanos = System.nanoTime();

  Projection(Machinery machinery, LiveView view) {
    this.machinery = machinery;
    this.view = view;
    feed = new ClusterFeed(machinery.log(), view.cluster(), machinery.meters());
    source = new FeedSource(feed, this::fail);
    processor =
        PooledStreamingEventProcessor.builder()
            .name(Generations.PROCESSOR + view.id())
            .eventHandlerInvoker(
                SimpleEventHandlerInvoker.builder()
                    .eventHandlers(this)
                    .sequencingPolicy(new SequentialPolicy())
                    .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                    .build())
            .errorHandler(
                context -> {
                  fail(context.error());
                  PropagatingErrorHandler.instance().handleError(context);
                })
            .messageSource(source)
            .tokenStore(machinery.tokens())
            .transactionManager(machinery.transactions())
            .coordinatorExecutor(machinery.coordinator())
            .workerExecutor(machinery.workers())
            .initialSegmentCount(1)
            .initialToken(unused -> new GlobalSequenceTrackingToken(view.position()))
            .tokenClaimInterval(CLAIM_RETRY_MILLIS)
            .batchSize(BATCH_SIZE)
            .build();
  }

  void start() {
    processor.start();
  }

  CompletableFuture<Void> stop() {
    return processor.shutdownAsync();
  }

  LiveView view() {
    return view;
  }

  boolean fills(LiveView other) {
    return other.id() == view.id() && other.cluster().id() == view.cluster().id();
  }

  void deliver(List<Leaf> leaves) {
    feed.deliver(leaves);
    source.wake();
  }

  void overdue(long size) {
    activeNanos = System.nanoTime();
    feed.overdue(size);
    source.wake();
  }

  @Nullable Throwable failure() {
    return failure.get();
  }

  boolean isIdleFor(Duration time) {
    return System.nanoTime() - activeNanos > time.toNanos();
  }

  private void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
  }

  @Override
  public @Nullable Object handle(EventMessage<?> message) {
    UnitOfWork<?> work = CurrentUnitOfWork.get();
    work.<Fold>getOrComputeResource("fold", unused -> begin(work)).add((Leaf) message.getPayload());
    return null;
  }

  private Fold begin(UnitOfWork<?> work) {
    Fold fold = new Fold();
    work.onPrepareCommit(
        unused -> machinery.generations().advance(view.id(), view.cluster().id(), fold));
    work.afterCommit(
        unused -> {
          activeNanos = System.nanoTime();
          source.committed(fold.last().position());
        });
    return fold;
  }
}
