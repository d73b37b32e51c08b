package dev.shareledger.e2e.support;

import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One HTTP answer. Its {@code toString} shows all of it, for failure messages. */
public final class Reply {
  private final HttpResponse<String> response;

  Reply(HttpResponse<String> response) {
    this.response = response;
  }

  public int status() {
    return response.statusCode();
  }

  public String text() {
    return response.body();
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(text());
  }

  public @Nullable String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  /** The {@code Ledger-Position} header, which must be there. */
  public long position() {
    String position = header("Ledger-Position");
    if (position == null) {
      throw new AssertionError("no Ledger-Position in " + this);
    }
    return Long.parseLong(position);
  }

  @Override
  public String toString() {
    return response.request().method() + " " + response.uri() + ": " + status() + " " + text();
  }
}
