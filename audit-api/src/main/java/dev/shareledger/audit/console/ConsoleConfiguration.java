package dev.shareledger.audit.console;

import dev.shareledger.audit.console.session.ConsoleSettings;
import dev.shareledger.audit.console.session.OneTimeLinks;
import dev.shareledger.audit.console.session.Sessions;
import dev.shareledger.audit.console.session.SignIn;
import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Views;
import dev.shareledger.web.Settings;
import dev.shareledger.web.auth.OwnSignIn;
import dev.shareledger.web.auth.Tokens;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Wires the console. */
@Configuration(proxyBeanMethods = false)
class ConsoleConfiguration {
  @Bean
  ConsoleSettings consoleSettings(Settings settings) {
    return settings.bind("console", ConsoleSettings.class);
  }

  @Bean
  OneTimeLinks oneTimeLinks() {
    return new OneTimeLinks();
  }

  @Bean
  Sessions sessions(Tokens tokens, ConsoleSettings console) {
    return new Sessions(tokens, console);
  }

  @Bean
  SignIn consoleSignIn(
      Sessions sessions, OneTimeLinks links, Settings settings, ConsoleSettings console) {
    return new SignIn(sessions, links, settings.auth(), console);
  }

  @Bean
  Screens screens() {
    return new Screens();
  }

  @Bean
  Clusters consoleClusters(Views views, AuditDatabase database) {
    return new Clusters(views, database);
  }

  /** A path with an escape or a dot segment could be another route's in disguise. */
  @Bean
  OwnSignIn consolePaths() {
    Pattern own = Pattern.compile("/|/console(/[\\w-][\\w.-]*){0,3}/?");
    return path -> own.matcher(path).matches();
  }
}
