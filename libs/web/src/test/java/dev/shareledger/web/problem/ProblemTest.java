package dev.shareledger.web.problem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.value.FieldError;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.catalina.connector.ClientAbortException;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.web.HttpMediaTypeNotAcceptableException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import tools.jackson.databind.json.JsonMapper;

class ProblemTest {
  @Test
  void invalidInputListsItsFields() throws IOException {
    MockHttpServletResponse response =
        answer(
            Problem.invalid(
                List.of(new FieldError("a", "is odd"), new FieldError("b", "is even", "Node/n"))));

    assertThat(response.getStatus()).isEqualTo(422);
    assertThat(response.getContentType()).isEqualTo("application/problem+json");
    assertThat(JsonMapper.shared().readTree(response.getContentAsByteArray()))
        .isEqualTo(
            JsonMapper.shared()
                .readTree(
                    """
                    {"type": "urn:shareledger:problem:Invalid", "title": "Unprocessable Content",
                     "status": 422, "reason": "Invalid", "detail": "a: is odd (and 1 more)",
                     "errors": [{"field": "a", "detail": "is odd"},
                                {"field": "b", "detail": "is even", "object": "Node/n"}]}
                    """));
  }

  @Test
  void onlyWhatMayPassInvitesARetry() throws IOException {
    assertThat(answer(Problem.overloaded("full")).getHeader("Retry-After")).isEqualTo("1");
    assertThat(answer(Problem.unavailable("down")).getHeader("Retry-After")).isEqualTo("1");
    assertThat(answer(Problem.tooLarge("large")).getHeader("Retry-After")).isNull();
  }

  @Test
  void aLongQuoteIsCutBetweenCharacters() {
    assertThat(Problem.quoted("😀".repeat(100))).isEqualTo("\"" + "😀".repeat(100) + "\"");
    assertThat(Problem.quoted("😀".repeat(101))).isEqualTo("\"" + "😀".repeat(100) + "...\"");
  }

  @Test
  void aWrongMethodIsToldTheRightOnes() throws IOException {
    MockHttpServletResponse response =
        answer(new HttpRequestMethodNotSupportedException("POST", List.of("GET")));

    assertThat(response.getStatus()).isEqualTo(405);
    assertThat(response.getHeader("Allow")).isEqualTo("GET");
    assertThat(response.getContentAsString()).contains("\"reason\":\"MethodNotAllowed\"");
  }

  @Test
  void aWrongAcceptHeaderIsNotAMissingRoute() throws IOException {
    MockHttpServletResponse response = answer(new HttpMediaTypeNotAcceptableException(List.of()));

    assertThat(response.getStatus()).isEqualTo(406);
    assertThat(response.getContentAsString()).contains("Accept: */*").doesNotContain("no route");
  }

  @Test
  void anOutageIsToldApartFromABugAndNeitherShowsItsCause() throws IOException {
    MockHttpServletResponse outage =
        answer(new IllegalStateException(new SQLException("private", "57P01")));
    MockHttpServletResponse bug =
        answer(new IllegalStateException(new SQLException("private", "42601")));

    assertThat(outage.getStatus()).isEqualTo(503);
    assertThat(bug.getStatus()).isEqualTo(500);
    assertThat(outage.getContentAsString() + bug.getContentAsString()).doesNotContain("private");
  }

  @Test
  void aFailureToReadSomethingOfOursIsNotAnEmptySuccess() throws IOException {
    assertThat(answer(new FileNotFoundException("page.html")).getStatus()).isEqualTo(500);
    assertThat(answer(new ClientAbortException()).getContentAsByteArray()).isEmpty();
  }

  private static MockHttpServletResponse answer(Exception thrown) throws IOException {
    MockHttpServletResponse response = new MockHttpServletResponse();
    new ProblemAdvice().answer(thrown, new MockHttpServletRequest(), response);
    return response;
  }
}
