global:
  scrape_interval: 15s
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: lexstream
    static_configs:
      - targets: ["lexstream:8080"]
