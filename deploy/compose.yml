# A broker, the service and Prometheus on one machine: docker compose -f deploy/compose.yml up --build
# Every port is published on loopback only, since this broker has no authentication.
# Writes over HTTP need LEXSTREAM_TOKEN, or else the token that this prints: docker compose -f deploy/compose.yml exec lexstream cat /data/token
name: lexstream

services:
  kafka:
    image: apache/kafka:4.4.0
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # With one replica, only a synced append survives a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_RETENTION_MINUTES: 2147483647
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 10s
      timeout: 20s
      retries: 12
    stop_grace_period: 60s
    restart: unless-stopped

  lexstream:
    image: lexstream
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [run, --bootstrap-server, "kafka:19092", --port, "8080", --set, http.host=0.0.0.0]
    environment:
      LEXSTREAM_TOKEN: ${LEXSTREAM_TOKEN:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - lexstream:/data
    depends_on:
      kafka:
        condition: service_healthy
    mem_limit: 6g
    stop_grace_period: 60s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
    restart: unless-stopped

volumes:
  kafka:
  lexstream:
