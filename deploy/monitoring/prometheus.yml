global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  - job_name: shareledger
    metrics_path: /actuator/prometheus
    authorization:
      credentials_file: /run/secrets/metrics-token
    static_configs:
      - targets: [command-service:8080, projection-service:8080, audit-api:8080]
