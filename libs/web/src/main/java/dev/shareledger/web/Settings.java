package dev.shareledger.web;

import dev.shareledger.store.SetupException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** The properties below {@code shareledger}, read into records. */
public final class Settings {
  private final Binder binder;

  Settings(Environment environment) {
    binder = Binder.get(environment);
  }

  public <T> T bind(String name, Class<T> type) {
    return binder.bindOrCreate("shareledger." + name, type);
  }

  /**
   * This process's name in leases. One that restarts under its name need not wait for them to end.
   */
  public String replica() {
    String name = binder.bind("shareledger.replica", String.class).orElse("");
    if (name != null && !name.isBlank()) {
      return name;
    }
    try {
      return InetAddress.getLocalHost().getHostName()
          + ":"
          + binder.bind("server.port", String.class).get();
    } catch (UnknownHostException e) {
      throw new SetupException("Set SHARELEDGER_REPLICA, since this host has no name", e);
    }
  }
}
