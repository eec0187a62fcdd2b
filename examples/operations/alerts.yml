# Prometheus alerts for a pipeline whose dashboard is scraped as the job "clicksieve".
groups:
  - name: clicksieve
    rules:
      - alert: ClicksieveDown
        expr: up{job="clicksieve"} == 0 or clicksieve_store_up == 0 or clicksieve_state{state!~"live|idle|catching-up"} == 1
        for: 5m
        annotations:
          summary: The job is not running, or cannot reach its store or its source. Look at its status.
      - alert: ClicksieveStalled
        expr: clicksieve_backlog_bytes > 0 and changes(clicksieve_read_total[5m]) == 0
        for: 5m
        annotations:
          summary: Pipeline {{ $labels.pipeline }} has a backlog, and has committed no line for five minutes.
      - alert: ClicksieveStaleList
        expr: clicksieve_reference_stale == 1
        for: 5m
        annotations:
          summary: Pipeline {{ $labels.pipeline }} cannot read {{ $labels.reference }}, and uses its last good version.
