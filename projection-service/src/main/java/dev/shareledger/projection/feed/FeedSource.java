package dev.shareledger.projection.feed;

import dev.shareledger.ledger.format.Envelope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.GenericEventMessage;
import org.axonframework.eventhandling.GenericTrackedEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.messaging.StreamableMessageSource;
import org.jspecify.annotations.Nullable;

/**
 * A feed as Axon's message source. A chunk's events share one token, which keeps them in one
 * transaction. The next chunk is read when that has committed, so a backlog never fills the heap.
 */
public final class FeedSource implements StreamableMessageSource<TrackedEventMessage<?>> {
  private final ClusterFeed feed;
  private final Consumer<RuntimeException> onFailure;
  private volatile long committed = -1;
  private volatile Runnable onAvailable = () -> {};

  public FeedSource(ClusterFeed feed, Consumer<RuntimeException> onFailure) {
    this.feed = feed;
    this.onFailure = onFailure;
  }

  public void committed(long position) {
    committed = position;
    wake();
  }

  /** Makes the processor look for events now. */
  public void wake() {
    onAvailable.run();
  }

  @Override
  public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
    committed = token == null ? -1 : token.position().orElse(-1);
    return new Chunks(committed);
  }

  private final class Chunks implements BlockingStream<TrackedEventMessage<?>> {
    private final Deque<TrackedEventMessage<?>> chunk = new ArrayDeque<>();
    private long end;

    Chunks(long end) {
      this.end = end;
    }

    @Override
    public Optional<TrackedEventMessage<?>> peek() {
      return Optional.ofNullable(chunk.peek());
    }

    // A pooled processor never waits here; it is called back.
    @Override
    public boolean hasNextAvailable(int timeout, TimeUnit unit) {
      if (chunk.isEmpty() && committed >= end) {
        try {
          fill(feed.read(end + 1));
        } catch (RuntimeException e) {
          onFailure.accept(e);
        }
      }
      return !chunk.isEmpty();
    }

    private void fill(List<Leaf> leaves) {
      end += leaves.size();
      TrackingToken token = new GlobalSequenceTrackingToken(end);
      for (Leaf leaf : leaves) {
        Envelope envelope = leaf.event().envelope();
        chunk.add(
            new GenericTrackedEventMessage<>(
                token,
                new GenericEventMessage<>(envelope.id(), leaf, Map.of(), envelope.stamp().time())));
      }
    }

    @Override
    public TrackedEventMessage<?> nextAvailable() {
      return chunk.remove();
    }

    @Override
    public boolean setOnAvailableCallback(Runnable callback) {
      onAvailable = callback;
      return true;
    }

    @Override
    public void close() {
      chunk.clear();
    }
  }
}
