package dev.shareledger.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Starts one service, or several on one port. */
public final class Services {
  private Services() {}

  /** Starts services with properties that outrank the environment. The caller closes them. */
  public static ConfigurableApplicationContext start(
      Map<String, ?> properties, Class<?>... services) {
    SpringApplication application = application(services);
    application.setRegisterShutdownHook(false);
    StandardEnvironment environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .addFirst(new MapPropertySource("given", Map.copyOf(properties)));
    application.setEnvironment(environment);
    return application.run();
  }

  /** Runs a service as the whole process, until a signal ends it. */
  public static void run(Class<?> service, String[] arguments) {
    try {
      application(service).run(arguments);
    } catch (RuntimeException e) {
      // Spring has logged why.
      System.exit(1);
    }
  }

  private static SpringApplication application(Class<?>... services) {
    // Axon would call its vendor otherwise, and reads this from nowhere else.
    System.setProperty("axoniq.update-checker.disabled", "true");
    SpringApplication application = new SpringApplication(WebConfiguration.class);
    application.addPrimarySources(List.of(services));
    application.setDefaultProperties(defaults());
    return application;
  }

  private static Properties defaults() {
    Properties defaults = new Properties();
    try (InputStream in =
        requireNonNull(Services.class.getResourceAsStream("defaults.properties"))) {
      defaults.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return defaults;
  }
}
