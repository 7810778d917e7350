# Every instance reports the metrics of the whole lexicon, so those rules take the maximum over a job.
groups:
  - name: lexstream
    rules:
      - alert: LexstreamDown
        expr: up{job="lexstream"} == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
      - alert: LexstreamNotReady
        expr: lexstream_ready == 0 and lexstream_restore_remaining_records == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not ready; its /ready response gives the cause"
      - alert: LexstreamBehind
        expr: max by (job) (lexstream_freshness_seconds) > 300
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The oldest unprocessed record has an age of {{ $value | humanizeDuration }}"
      - alert: LexstreamNoFullRefresh
        expr: max by (job) (lexstream_full_refresh_age_seconds) > 86400 and max by (job) (lexstream_exact) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The lexicon is not exact, and no full refresh has completed for a day
      - alert: LexstreamRejecting
        expr: max by (job) (increase(lexstream_rejections_total[1h])) > 100
        labels: {severity: warning}
        annotations:
          summary: Over 100 records were rejected in an hour; the rejected topic has the reasons
      - alert: LexstreamFeedFailing
        expr: max by (job, feed) (lexstream_feed_up) == 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.feed }} has failed for six hours"
      - alert: LexstreamDiskFilling
        expr: predict_linear(lexstream_disk_free_bytes[6h], 86400) < 0 or lexstream_disk_free_bytes < 1e9
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The disk of {{ $labels.instance }} is nearly full, or will be within a day"
