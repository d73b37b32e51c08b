package dev.shareledger.command.recovery;

import dev.shareledger.command.relay.Relay;
import dev.shareledger.command.writer.Guard;
import dev.shareledger.store.log.SealedHead;
import java.util.function.Consumer;

/** Lets writers at whole logs only, and tells the relay of what they commit. */
public record Gate(Recoveries recoveries, Relay relay) implements Guard {
  @Override
  public void requireIdle(String cluster) {
    recoveries.requireIdle(cluster);
  }

  @Override
  public void requireWhole(String cluster) {
    recoveries.requireWhole(cluster);
  }

  @Override
  public void onMended(Consumer<String> listener) {
    recoveries.onMended(listener);
  }

  @Override
  public void loaded(SealedHead head) {
    relay.loaded(head);
  }

  @Override
  public void committed(SealedHead head) {
    relay.committed(head);
  }
}
