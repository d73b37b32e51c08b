# PostgreSQL, Kafka, the three services and a gateway on one machine. See docs/deployment.md.
name: shareledger

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Kafka's client unpacks its compression libraries here, and loads them.
  tmpfs: ["/tmp:exec"]

x-service: &service
  <<: *hardened
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  healthcheck:
    test: [CMD, /opt/shareledger/deploy/healthcheck]
    interval: 5s
    timeout: 6s
    start_period: 2m
  depends_on:
    migrate: {condition: service_completed_successfully}
    kafka: {condition: service_started}

x-settings: &settings
  SHARELEDGER_DATABASE_URL: &database jdbc:postgresql://postgres:5432/shareledger
  SHARELEDGER_AUTH_ISSUER: ${SHARELEDGER_AUTH_ISSUER:?set it in .env to your OpenID Connect issuer}
  SHARELEDGER_AUTH_AUDIENCE: ${SHARELEDGER_AUTH_AUDIENCE:-shareledger}
  SHARELEDGER_AUTH_PUBLIC_KEY: ${SHARELEDGER_AUTH_PUBLIC_KEY:-}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_DB: shareledger
      POSTGRES_PASSWORD: &owner-password ${SHARELEDGER_OWNER_PASSWORD:?run deploy/new-env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      start_period: 1m

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
    volumes: ["kafka:/var/lib/kafka/data"]

  # The only one of ours that is given the owner's password.
  migrate:
    <<: *hardened
    build: .
    command: [migrate]
    environment:
      SHARELEDGER_DATABASE_URL: *database
      SHARELEDGER_DATABASE_USER: postgres
      SHARELEDGER_DATABASE_PASSWORD: *owner-password
      SHARELEDGER_DATABASE_PASSWORDS_COMMAND: &command-password ${SHARELEDGER_COMMAND_PASSWORD:?run deploy/new-env}
      SHARELEDGER_DATABASE_PASSWORDS_PROJECTION: &projection-password ${SHARELEDGER_PROJECTION_PASSWORD:?run deploy/new-env}
      SHARELEDGER_DATABASE_PASSWORDS_AUDIT: &audit-password ${SHARELEDGER_AUDIT_PASSWORD:?run deploy/new-env}
    depends_on:
      postgres: {condition: service_healthy}

  command-service:
    <<: *service
    command: [serve, command-service]
    environment:
      <<: *settings
      SHARELEDGER_DATABASE_PASSWORD: *command-password
      SHARELEDGER_KAFKA_BOOTSTRAP: kafka:9092
      SHARELEDGER_LEDGER_KEY: ${SHARELEDGER_LEDGER_KEY:?run deploy/new-env}
      SHARELEDGER_LEDGER_PREVIOUS_KEYS: ${SHARELEDGER_LEDGER_PREVIOUS_KEYS:-}
      SHARELEDGER_LEDGER_SIGNING_KEY: ${SHARELEDGER_LEDGER_SIGNING_KEY:-}
      SHARELEDGER_LEDGER_PREVIOUS_SIGNING_KEYS: ${SHARELEDGER_LEDGER_PREVIOUS_SIGNING_KEYS:-}

  projection-service:
    <<: *service
    command: [serve, projection-service]
    environment:
      <<: *settings
      SHARELEDGER_DATABASE_PASSWORD: *projection-password
      SHARELEDGER_KAFKA_BOOTSTRAP: kafka:9092

  audit-api:
    <<: *service
    command: [serve, audit-api]
    environment:
      <<: *settings
      SHARELEDGER_DATABASE_PASSWORD: *audit-password
      SHARELEDGER_CONSOLE_API: http://gateway:8080
      SHARELEDGER_CONSOLE_URL: ${SHARELEDGER_CONSOLE_URL:-http://127.0.0.1:${SHARELEDGER_GATEWAY_PORT:-8080}}
      SHARELEDGER_CONSOLE_CLIENT_ID: ${SHARELEDGER_CONSOLE_CLIENT_ID:-}
      SHARELEDGER_CONSOLE_CLIENT_SECRET: ${SHARELEDGER_CONSOLE_CLIENT_SECRET:-}

  gateway:
    <<: *hardened
    image: nginx:1.28-alpine
    user: nginx
    ulimits: {nofile: 65536}
    restart: unless-stopped
    entrypoint: [nginx, -e, stderr, -c, /etc/nginx/gateway.conf]
    volumes: ["./deploy/gateway.conf:/etc/nginx/gateway.conf:ro"]
    # It speaks plain HTTP, and tokens pass through it: put TLS in front before publishing it wider.
    ports: ["127.0.0.1:${SHARELEDGER_GATEWAY_PORT:-8080}:8080"]
    # nginx looks names up once, so it restarts with a service that may have a new address.
    depends_on:
      command-service: {condition: service_healthy, restart: true}
      projection-service: {condition: service_healthy, restart: true}
      audit-api: {condition: service_healthy, restart: true}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    secrets: [metrics-token]
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/rules.yml:/etc/prometheus/rules.yml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    secrets: [grafana-password]
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana-password
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/shareledger.json
    volumes:
      - ./deploy/monitoring/grafana-source.yml:/etc/grafana/provisioning/datasources/shareledger.yml:ro
      - ./deploy/monitoring/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/shareledger.yml:ro
      - ./deploy/monitoring/dashboard.json:/etc/grafana/dashboards/shareledger.json:ro
    ports: ["127.0.0.1:3000:3000"]

secrets:
  metrics-token: {environment: SHARELEDGER_METRICS_TOKEN}
  grafana-password: {environment: SHARELEDGER_GRAFANA_PASSWORD}

volumes:
  postgres:
  kafka:
  prometheus:
