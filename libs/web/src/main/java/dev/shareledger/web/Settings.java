package dev.shareledger.web;

import static java.util.Objects.requireNonNull;

import dev.shareledger.store.SetupException;
import dev.shareledger.web.auth.AuthSettings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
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

  /** A misspelt claim or limit would be no limit, so it stops the start. */
  public AuthSettings auth() {
    try {
      binder.bind(
          "shareledger.auth",
          Bindable.of(AuthSettings.class),
          new NoUnboundElementsBindHandler(BindHandler.DEFAULT));
    } catch (BindException e) {
      if (e.getCause() instanceof UnboundConfigurationPropertiesException unbound) {
        // Other names are let be: Kubernetes makes up such variables from the names of services.
        List<String> misspelt =
            unbound.getUnboundProperties().stream()
                .map(property -> property.getName().toString())
                .filter(name -> name.matches("shareledger\\.auth\\.(claim|group).*"))
                .toList();
        if (!misspelt.isEmpty()) {
          throw new SetupException("There is no setting " + String.join(" or ", misspelt) + ".");
        }
      }
    }
    return bind("auth", AuthSettings.class);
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

  /** Where other replicas reach this process; empty if they are not to try. */
  public String advertised() {
    String given =
        requireNonNull(binder.bind("shareledger.advertise", String.class).orElse("")).strip();
    if (given.equals("none")) {
      return "";
    } else if (!given.isEmpty()) {
      if (!Origins.isValid(given)) {
        throw new SetupException(
            "SHARELEDGER_ADVERTISE is \""
                + given
                + "\", but must be none, or like http://10.0.0.7:8080.");
      }
      return given;
    }
    try {
      InetAddress bound = binder.bind("server.address", InetAddress.class).get();
      String host =
          (bound.isAnyLocalAddress() ? InetAddress.getLocalHost() : bound).getHostAddress();
      return Origins.http(host, binder.bind("server.port", String.class).get());
    } catch (UnknownHostException e) {
      throw new SetupException("Set SHARELEDGER_ADVERTISE, since this host has no address", e);
    }
  }
}
