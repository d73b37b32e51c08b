package dev.shareledger.benchmark;

import java.io.IOException;

/** One client: it allocates a claim, releases it, and starts again until its time is up. */
final class Caller extends Party {
  private final String name;
  private final Requests requests;
  private long claims;
  private String claim = "";

  /** Empty while allocating, and the share to give back while releasing. */
  private String shareId = "";

  Caller(String name, Connection connection, Requests requests, Results results) {
    super(connection, results);
    this.name = name;
    this.requests = requests;
  }

  @Override
  void onIdle(long now) throws IOException {
    if (results.isOver(now)) {
      finish();
      return;
    }
    claims++;
    claim = name + "-" + claims;
    shareId = "";
    begin(claim, requests.allocate(claim));
  }

  @Override
  void onAnswer(Answer answer, long sent, long now) throws IOException {
    int status = answer.status();
    boolean allocating = shareId.isEmpty();
    if (allocating && status == 201 && !answer.field("shareID").isEmpty()) {
      shareId = answer.field("shareID");
      results.allocated(claim, shareId, sent, now);
      begin(claim, requests.release(claim));
    } else if (allocating && status == 409) {
      results.refused(claim, sent, now);
    } else if (!allocating && status == 200 && answer.field("result").equals("released")) {
      results.released(claim, shareId, sent, now);
    } else {
      throw surprise(allocating ? "allocating" : "releasing", answer);
    }
  }
}
