package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.store.ServiceRole;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * {@code -Dsteps=1000000} makes it long, and {@code -Dseed=N} starts at the seed that a failure
 * names.
 */
class SimulationIT {
  private static final int STEPS_OF_A_SEED = 5_000;

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Infrastructure.shared().newDatabase().as(ServiceRole.COMMAND).getConnection();
    // It is the writer that crashes here, and never PostgreSQL.
    connection.createStatement().execute("set synchronous_commit = off; set enable_seqscan = off");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void nothingIsLostDoubledOrOvercommitted() {
    long first = Long.getLong("seed", 1);
    Map<String, Integer> seen = new TreeMap<>();
    for (long seed = first;
        seed < first + Math.max(1, Long.getLong("steps", 20_000) / STEPS_OF_A_SEED);
        seed++) {
      Simulation.Result result;
      try {
        result = new Simulation(connection, seed, false).run(STEPS_OF_A_SEED);
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed, e);
      }
      assertThat(result.faults()).as("seed %d", seed).isEmpty();
      result.seen().forEach((what, count) -> seen.merge(what, count, Integer::sum));
    }

    System.out.println("The simulation met " + seen);
    assertThat(seen)
        .containsKeys(
            "crash",
            "lease ends",
            "clock jumps",
            "FAILED",
            "UNHEARD",
            "replayed",
            "share.allocated",
            "share.released",
            "share.enforced",
            "claim.refused",
            "node.lost");
  }

  @Test
  void aSeedRepeatsItsRun() {
    Simulation.Result once = new Simulation(connection, 7, false).run(2_000);

    assertThat(new Simulation(connection, 7, false).run(2_000)).isEqualTo(once);
    assertThat(new Simulation(connection, 8, false).run(2_000).digest())
        .isNotEqualTo(once.digest());
  }

  @Test
  void anAnswerBeforeItsCommitIsCaught() {
    assertThat(new Simulation(connection, 1, true).run(STEPS_OF_A_SEED).faults())
        .anyMatch(fault -> fault.startsWith("lost"));
  }
}
