package dev.shareledger.web;

import com.zaxxer.hikari.HikariDataSource;
import dev.shareledger.store.DatabaseSettings;
import dev.shareledger.store.ServiceRole;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Opens each service's pool under its own role, reports their health, and closes them last. */
public final class Databases implements HealthIndicator, AutoCloseable {
  private static final int PROBE_SECONDS = 2;

  private final DatabaseSettings settings;
  private final MeterRegistry meters;
  private final List<HikariDataSource> pools = new CopyOnWriteArrayList<>();

  Databases(DatabaseSettings settings, MeterRegistry meters) {
    this.settings = settings;
    this.meters = meters;
  }

  public DataSource open(ServiceRole role, int connections, String sessionSetup) {
    HikariDataSource pool = settings.open(role, connections, sessionSetup);
    pools.add(pool);
    pool.setMetricRegistry(meters);
    return pool;
  }

  @Override
  public Health health() {
    for (HikariDataSource pool : pools) {
      try (Connection connection = pool.getConnection()) {
        if (!connection.isValid(PROBE_SECONDS)) {
          return Health.down().build();
        }
      } catch (SQLException e) {
        return Health.down(e).build();
      }
    }
    return Health.up().build();
  }

  @Override
  public void close() {
    pools.forEach(HikariDataSource::close);
  }
}
