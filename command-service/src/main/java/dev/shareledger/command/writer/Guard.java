package dev.shareledger.command.writer;

import dev.shareledger.store.log.SealedHead;
import java.util.function.Consumer;

/** Stands between a cluster's log and its writer, and hears how far the log has come. */
public interface Guard {
  /** Throws a problem while the log is being mended, under a lease that must not be taken. */
  void requireIdle(String cluster);

  /** Throws a problem if a log may lack events, or be missing altogether. */
  void requireWhole(String cluster);

  /** Names whom to tell of each cluster whose lease has been taken to mend it. */
  void onMended(Consumer<String> listener);

  void loaded(SealedHead head);

  /** Must not block. */
  void committed(SealedHead head);
}
