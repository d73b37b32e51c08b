package dev.shareledger.cli.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Jobs that come and go, so that there is always something to watch. */
final class Traffic {
  private static final int USUAL_JOBS = 16;
  private static final List<Integer> SIZES = List.of(5, 10, 10, 20, 20, 30, 40, 70);
  private static final List<String> KINDS = List.of("notebook", "finetune", "eval", "embed");
  private static final List<String> REASONS =
      List.of(
          "An interactive notebook",
          "Fine-tune on new data",
          "Evaluate a checkpoint",
          "Embed a corpus");

  private record Job(String tenant, String claim) {}

  private final Stage stage;
  private final SplittableRandom random = new SplittableRandom();
  private final List<Job> jobs = new ArrayList<>();

  /** Takes over the jobs that an earlier demo left. */
  Traffic(Stage stage) {
    this.stage = stage;
    stage
        .caller(Stage.OPERATOR)
        .list(
            stage.route("claims").with("state", "Allocated"),
            claim -> {
              if (KINDS.contains(claim.text("metadata", "name").split("-")[0])) {
                jobs.add(
                    new Job(claim.text("metadata", "namespace"), claim.text("metadata", "name")));
              }
            });
  }

  void step() {
    if (random.nextInt(jobs.size() + USUAL_JOBS) < jobs.size()) {
      Job job = jobs.remove(random.nextInt(jobs.size()));
      stage.send(
          job.tenant(),
          "DELETE",
          stage.route("namespaces", job.tenant(), "claims", job.claim()),
          "",
          "The job has finished");
      return;
    }
    int kind = random.nextInt(KINDS.size());
    Job job =
        new Job(
            Scenery.TENANTS.get(random.nextInt(Scenery.TENANTS.size())),
            KINDS.get(kind) + "-" + Integer.toHexString(random.nextInt(0x10000, 0x100000)));
    String claim =
        Scenery.claim(
            job.claim(), SIZES.get(random.nextInt(SIZES.size())), random.nextInt(4) == 0 ? 25 : 0);
    if (stage
        .send(
            job.tenant(),
            "POST",
            stage.route("namespaces", job.tenant(), "claims"),
            claim,
            REASONS.get(kind))
        .succeeded()) {
      jobs.add(job);
    }
  }
}
