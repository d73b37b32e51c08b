# The service levels. The thresholds are starting points: docs/monitoring.md says what each means.
groups:
  - name: shareledger-levels
    rules:
      - record: shareledger:decide_seconds:p99
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(
            http_server_requests_seconds_bucket{method="POST", uri=~"/v1/clusters/.*/(claims|pods)"}[5m])))
      - record: shareledger:enforce_seconds:p99
        expr: histogram_quantile(0.99, sum by (le) (rate(shareledger_shares_enforce_seconds_bucket[5m])))
      - record: shareledger:refusals:ratio
        expr: >-
          sum(rate(shareledger_refusals_total[5m]))
          / (sum(rate(shareledger_commands_total{command=~"(Allocate|Place|Resize).*"}[5m])) > 0)
      - record: shareledger:overcommits:count
        expr: sum by (cluster) (max by (cluster, kind) (shareledger_findings{kind=~".*Overcommit|DoubleAllocation"}))
  - name: shareledger-alerts
    rules:
      - alert: ShareLedgerSlowDecisions
        expr: shareledger:decide_seconds:p99 > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One in a hundred decisions takes longer than 250 ms."
      - alert: ShareLedgerSlowEnforcement
        expr: shareledger:enforce_seconds:p99 > 30
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One in a hundred shares waits longer than 30 s for its driver."
      - alert: ShareLedgerManyRefusals
        expr: shareledger:refusals:ratio > 0.2
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "More than a fifth of what is asked for is refused."
      - alert: ShareLedgerViewsBehind
        expr: max by (cluster) (shareledger_view_lag_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The views of {{ $labels.cluster }} are more than a minute behind."
      - alert: ShareLedgerUnknownShares
        expr: sum(shareledger_shares_unknown) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Shares on lost nodes stay charged. Fence the nodes, or bring them back."
      - alert: ShareLedgerOvercommit
        expr: shareledger:overcommits:count > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "More is granted in {{ $labels.cluster }} than there is. See its findings."
      - alert: ShareLedgerStaleVolumeLimits
        expr: max by (cluster, driver) (shareledger_volume_limit_age_seconds) > 3600
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A node of {{ $labels.cluster }} has not reported its limit for {{ $labels.driver }} in an hour."
      - alert: ShareLedgerMirrorGap
        expr: max by (cluster) (shareledger_mirror_gap_seconds) > 120
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The mirror of {{ $labels.cluster }} is not in step, and history is being missed."
      - alert: ShareLedgerCheckpointOld
        expr: max by (cluster) (shareledger_checkpoint_age_seconds) > 300
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Events of {{ $labels.cluster }} have gone unsigned for five minutes. Look at Kafka and the relay."
      - alert: ShareLedgerLogGrowsFast
        expr: max(deriv(shareledger_log_bytes[1h])) * 86400 > 20e9
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The log grows by more than 20 GB a day."
      - alert: ShareLedgerCommitsFail
        expr: sum(increase(shareledger_commit_failures_total[5m])) + sum(increase(shareledger_load_failures_total[5m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Commands are failing. Look at PostgreSQL and at the log of command-service."
      - alert: ShareLedgerEventsLost
        expr: sum(shareledger_recovery_lost) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A log lacks events, and takes no commands until an operator decides."
      - alert: ShareLedgerServiceDown
        expr: up{job="shareledger"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the token for metrics."
