package dev.shareledger.devserver.faults;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Plants a fault in a service that is started with it: now and then, a commit is only feigned. */
public final class FeigningDriver extends org.postgresql.Driver {
  static final String PREFIX = "jdbc:feigning:";

  private static final int ONE_IN = 20;

  static {
    try {
      DriverManager.registerDriver(new FeigningDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties settings)
      throws SQLException {
    Connection real =
        acceptsURL(url) ? super.connect("jdbc:" + url.substring(PREFIX.length()), settings) : null;
    return real == null
        ? null
        : Sabotage.of(
            real,
            () ->
                ThreadLocalRandom.current().nextInt(ONE_IN) == 0
                    ? Sabotage.Fate.FEIGNED
                    : Sabotage.Fate.COMMITTED);
  }
}
