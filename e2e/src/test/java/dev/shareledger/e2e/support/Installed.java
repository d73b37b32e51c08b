package dev.shareledger.e2e.support;

import dev.shareledger.benchmark.kube.ControlPlane;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/**
 * Programs that some tests need beyond the JDK and Maven. A test that lacks one is skipped, unless
 * {@code SHARELEDGER_TEST_ALL=1} says that the machine should have them all.
 */
public final class Installed {
  private Installed() {}

  /** The program on PATH or in {@code /usr/sbin}. Without it the test goes no further. */
  public static Path program(String name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  public static Optional<Path> find(String name) {
    return ControlPlane.find(System.getenv("PATH") + File.pathSeparator + "/usr/sbin", name);
  }

  /** What a test throws for want of something. */
  public static RuntimeException missing(String what) {
    String reason = "this test needs " + what + ", which .ci/run installs";
    if ("1".equals(System.getenv("SHARELEDGER_TEST_ALL"))) {
      return new IllegalStateException(reason);
    }
    // Maven's console counts skipped tests but leaves their reasons out.
    System.err.println("Skipped: " + reason + ".");
    return new TestAbortedException(reason);
  }
}
