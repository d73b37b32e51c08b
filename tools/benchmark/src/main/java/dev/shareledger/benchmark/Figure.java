package dev.shareledger.benchmark;

/** What the comparison measures in each run. */
enum Figure {
  READY("Seconds until dev is ready"),
  COLD("Allocations a second, 25 to 30 s into the first load"),
  SMALL("Allocations a second, 100 nodes"),
  MEDIUM("The same, 1,000 nodes"),
  LARGE("The same, the largest fleet with 30 live claims a node"),
  MANY("The same, 100 clusters of 10 nodes"),
  TOGETHER("The same, 100 nodes, 16 claims in a command"),
  CEILING("The same, with no work behind HTTP and sign-in"),
  KUBE_SMALL("kube-scheduler's claims a second, 100 nodes"),
  KUBE_MEDIUM("kube-scheduler's, 1,000 nodes"),
  ALONE_P50("One client, p50 in ms"),
  ALONE_P99("One client, p99 in ms"),
  KUBE_P50("kube-scheduler's, p50 in ms"),
  KUBE_P99("kube-scheduler's, p99 in ms"),
  VIEW_P99("From answer to view at half load, p99 in ms"),
  BYTES("Database bytes for an allocation and its release");

  final String words;

  Figure(String words) {
    this.words = words;
  }
}
