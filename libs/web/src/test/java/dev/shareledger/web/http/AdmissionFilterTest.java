package dev.shareledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.web.servlet.HandlerMapping;

class AdmissionFilterTest {
  private static final FilterChain NOTHING = (request, response) -> {};

  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final AdmissionFilter filter = new AdmissionFilter(meters, 1);

  @Test
  void whileFullItRefusesAllButProbes() throws Exception {
    List<MockHttpServletResponse> meanwhile = new ArrayList<>();

    send(
        "GET",
        "/v1/clusters",
        (request, response) -> {
          meanwhile.add(send("GET", "/v1/clusters", NOTHING));
          meanwhile.add(send("GET", "/actuator/health/liveness", NOTHING));
        });

    assertThat(meanwhile).map(MockHttpServletResponse::getStatus).containsExactly(429, 200);
    assertThat(meanwhile.get(0).getHeader("Retry-After")).isEqualTo("1");
    assertThat(send("GET", "/v1/clusters", NOTHING).getStatus()).isEqualTo(200);
  }

  @Test
  void aRequestThatThrowsFreesItsPlaceAndCountsAsAFailure() throws Exception {
    FilterChain failing =
        (request, response) -> {
          throw new IllegalStateException("broken");
        };

    assertThatThrownBy(() -> send("GET", "/v1/clusters", failing)).hasMessage("broken");
    send("GET", "/v1/clusters", NOTHING);

    assertThat(timed()).containsExactlyInAnyOrder("GET none 500: 1", "GET none 200: 1");
  }

  @Test
  void refusesASemicolonInThePath() throws Exception {
    assertThat(send("DELETE", "/v1/clusters/a/nodes/b;c", NOTHING).getStatus()).isEqualTo(400);
  }

  @Test
  void callersCannotMakeUpLabels() throws Exception {
    FilterChain routed =
        (request, response) ->
            request.setAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE, "/v1/{name}");

    send("GET", "/v1/a", routed);
    send("GET", "/v1/b", routed);
    send("BREW", "/coffee", NOTHING);
    send("STEEP", "/tea", NOTHING);

    assertThat(timed()).containsExactlyInAnyOrder("GET /v1/{name} 200: 2", "OTHER none 200: 2");
  }

  private List<String> timed() {
    return meters.find("http.server.requests").timers().stream()
        .map(AdmissionFilterTest::summary)
        .toList();
  }

  private static String summary(Timer timer) {
    var id = timer.getId();
    return "%s %s %s: %d"
        .formatted(id.getTag("method"), id.getTag("uri"), id.getTag("status"), timer.count());
  }

  private MockHttpServletResponse send(String method, String path, FilterChain chain)
      throws IOException, ServletException {
    MockHttpServletResponse response = new MockHttpServletResponse();
    filter.doFilter(new MockHttpServletRequest(method, path), response, chain);
    return response;
  }
}
