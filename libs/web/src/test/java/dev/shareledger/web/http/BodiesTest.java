package dev.shareledger.web.http;

import static dev.shareledger.web.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;

class BodiesTest {
  private static final int SMALL = 32 * 1024;
  private static final int LIMIT = 100_000;
  private static final long CHUNKED = -1;

  private final Bodies bodies = new Bodies(LIMIT, LIMIT);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, SMALL, SMALL + 1, SMALL + 2, LIMIT})
  void readsABodyWholeWithOrWithoutItsLength(int size) {
    for (long declared : new long[] {size, CHUNKED}) {
      MockHttpServletRequest request = request(size, declared);
      try (Bodies.Body body = bodies.read(request)) {
        assertThat(body.bytes()).isEqualTo(request.getContentAsByteArray());
      }
    }
  }

  @Test
  void refusesOneByteTooManyAndKeepsItsBudget() {
    assertProblem(413, "100000 bytes", () -> bodies.read(request(0, LIMIT + 1)));
    assertProblem(413, "100000 bytes", () -> bodies.read(request(LIMIT + 1, CHUNKED)));
    assertProblem(413, "10 bytes", () -> new Bodies(10, 0).read(request(11, CHUNKED)));

    assertThat(bodies.read(request(LIMIT, LIMIT)).bytes()).hasSize(LIMIT);
  }

  @Test
  void largeBodiesShareABudgetThatSmallOnesDoNotNeed() {
    Bodies.Body first = bodies.read(request(LIMIT, LIMIT));

    assertProblem(429, "Too many", () -> bodies.read(request(SMALL + 1, SMALL + 1)));
    assertThat(bodies.read(request(SMALL, CHUNKED)).bytes()).hasSize(SMALL);
    first.close();
    assertThat(bodies.read(request(LIMIT, LIMIT)).bytes()).hasSize(LIMIT);
  }

  @Test
  void aChunkedBodyKeepsOnlyWhatItTurnedOutToNeed() {
    bodies.read(request(40_000, CHUNKED));

    assertThat(bodies.read(request(60_000, 60_000)).bytes()).hasSize(60_000);
  }

  @Test
  void refusesABodyThatEndsEarly() {
    assertProblem(400, "did not arrive whole", () -> bodies.read(request(10, 11)));
    assertProblem(400, "did not arrive whole", () -> bodies.read(request(LIMIT - 1, LIMIT)));

    assertThat(bodies.read(request(LIMIT, LIMIT)).bytes()).hasSize(LIMIT);
  }

  @Test
  void refusesACompressedBody() {
    MockHttpServletRequest request = request(10, 10);
    request.addHeader("Content-Encoding", "gzip");

    assertProblem(400, "\"gzip\" is not supported", () -> bodies.read(request));
  }

  private static MockHttpServletRequest request(int size, long declared) {
    MockHttpServletRequest request =
        new MockHttpServletRequest() {
          @Override
          public long getContentLengthLong() {
            return declared;
          }
        };
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    request.setContent(bytes);
    return request;
  }
}
