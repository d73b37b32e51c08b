package dev.shareledger.audit.console.session;

import dev.shareledger.store.SetupException;
import dev.shareledger.web.Origins;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The console's settings.
 *
 * @param url where browsers find it
 * @param api where it finds the routes of the other services, unless they are in this process
 * @param links whether a token can be traded for a one-time link, which only one replica would know
 */
public record ConsoleSettings(
    @DefaultValue("") String url,
    @DefaultValue("") String api,
    @DefaultValue("") String clientId,
    @DefaultValue("") String clientSecret,
    @DefaultValue("openid") String scope,
    @DefaultValue("false") boolean links) {
  public ConsoleSettings {
    url = origin("URL", url);
    api = origin("API", api);
    if (!clientId.isBlank()) {
      SetupException.require(
          url, "SHARELEDGER_CONSOLE_URL", "the address at which browsers reach the console");
    }
  }

  private static String origin(String name, String given) {
    String text = given.strip().replaceFirst("/$", "");
    if (!text.isEmpty() && !Origins.isValid(text)) {
      throw new SetupException(
          "SHARELEDGER_CONSOLE_"
              + name
              + " is \""
              + given
              + "\", but must be like https://ledger.example.com, without a path.");
    }
    return text;
  }

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "the console at " + url;
  }
}
