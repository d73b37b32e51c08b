package dev.shareledger.devserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private final Lifecycle lifecycle = new Lifecycle();
  private final List<String> closed = new CopyOnWriteArrayList<>();

  @Test
  void aStopDuringAStepClosesWhatThatStepStartsAndForbidsTheNext() throws Exception {
    Thread signal = new Thread(lifecycle::stop);
    lifecycle.step(() -> start("database"));

    lifecycle.step(
        () -> {
          signal.start();
          while (!lifecycle.isStopping()) {
            Thread.onSpinWait();
          }
          return start("services");
        });
    signal.join();

    assertThat(closed).containsExactly("services", "database");
    assertThatThrownBy(() -> lifecycle.step(() -> start("late")))
        .isInstanceOf(CancellationException.class);
  }

  private AutoCloseable start(String name) {
    return lifecycle.closeOnStop(() -> closed.add(name));
  }
}
