package dev.shareledger.devserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.web.Services;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * The services' HTTP stack and sign-in with nothing behind them: what a benchmark could reach at
 * most.
 */
@RestController
@RequestMapping("/v1/clusters/{cluster}/namespaces/{namespace}/claims")
public final class Ceiling {
  private static final byte[] GRANTED = "{\"shareID\":\"none\"}".getBytes(UTF_8);
  private static final byte[] RELEASED = "{\"result\":\"released\"}".getBytes(UTF_8);

  public static void main(String[] arguments) {
    Services.run(Ceiling.class, arguments);
  }

  @PostMapping
  void allocate(
      @PathVariable String cluster,
      @PathVariable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    request.getInputStream().transferTo(OutputStream.nullOutputStream());
    Replies.send(response, 201, GRANTED);
  }

  @DeleteMapping("/{name}")
  void release(
      @PathVariable String cluster,
      @PathVariable String namespace,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.ALLOCATE, cluster, namespace);
    Replies.send(response, 200, RELEASED);
  }
}
