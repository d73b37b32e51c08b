package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ProtocolException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 201 \r\nContent-Length: 9\r\n\r\n{\"a\":\"b\"}",
        "HTTP/1.1 201 Created\r\ncontent-length:9\r\nConnection: keep-alive\r\n\r\n{\"a\":\"b\"}",
        "HTTP/1.1 201 \r\nTransfer-Encoding: chunked\r\n\r\n4\r\n{\"a\"\r\n5\r\n:\"b\"}\r\n0\r\n\r\n"
      })
  void isWholeOnlyWithItsLastByte(String response) throws ProtocolException {
    for (int length = 0; length < response.length(); length++) {
      assertThat(Answer.parse(response.substring(0, length))).as("%d bytes", length).isNull();
    }
    assertThat(Answer.parse(response)).isEqualTo(new Answer(201, "{\"a\":\"b\"}", false));
  }

  @Test
  void tellsWhenTheServerWillClose() throws ProtocolException {
    assertThat(Answer.parse("HTTP/1.1 503 \r\nConnection: Close\r\nContent-Length: 0\r\n\r\n"))
        .isEqualTo(new Answer(503, "", true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SSH-2.0\r\n\r\n",
        "HTTP/1.1 200 \r\n\r\n",
        "HTTP/1.1 200 \r\nContent-Length: -1\r\n\r\n"
      })
  void rejectsWhatItCannotDelimit(String response) {
    assertThatThrownBy(() -> Answer.parse(response)).isInstanceOf(ProtocolException.class);
  }
}
