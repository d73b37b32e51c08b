package dev.shareledger.e2e.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of {@code /events/stream} that reads only when it is told to. */
public final class EventStream implements AutoCloseable {
  private final Socket socket = new Socket();
  private final BufferedReader lines;
  private final int status;

  /** Headers are whole lines. */
  public EventStream(String url, String token, String... headers) throws IOException {
    URI uri = URI.create(url);
    socket.setReceiveBufferSize(4_096);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()));
    // HTTP/1.0 has no chunks, so the body can be read as it is.
    String request =
        "GET "
            + uri.getRawPath()
            + "?"
            + Objects.toString(uri.getRawQuery(), "")
            + " HTTP/1.0\r\nHost: ledger\r\nAuthorization: Bearer "
            + token
            + "\r\n"
            + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
            + "\r\n";
    socket.getOutputStream().write(request.getBytes(UTF_8));
    lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    status = Integer.parseInt(message().substring(9, 12));
  }

  /** The events in a whole answer, which must have finished. */
  static List<JsonNode> events(String body) {
    List<JsonNode> data =
        body.lines().filter(line -> line.startsWith("data: ")).map(EventStream::data).toList();
    assertThat(data.get(data.size() - 1).get("reason").asString()).isEqualTo("Finished");
    return data.subList(0, data.size() - 1);
  }

  private static JsonNode data(String message) {
    return JsonMapper.shared().readTree(message.substring(message.indexOf("data: ") + 6));
  }

  public int status() {
    return status;
  }

  /** The lines up to the next empty one. */
  String message() throws IOException {
    StringJoiner message = new StringJoiner("\n");
    for (String line = lines.readLine(); !"".equals(line); line = lines.readLine()) {
      assertThat(line).as("the stream has ended").isNotNull();
      message.add(line);
    }
    return message.toString();
  }

  /** The data of the next message that has some. */
  public JsonNode next() throws IOException {
    String message = message();
    while (message.startsWith(":")) {
      message = message();
    }
    return data(message);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
