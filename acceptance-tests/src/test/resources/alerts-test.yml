rule_files: [../../../../examples/operations/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'clicksieve_backlog_bytes{pipeline="ads"}', values: 100x30}
      - {series: 'clicksieve_read_total{pipeline="ads"}', values: 0+10x10 100x19}
      - {series: 'clicksieve_backlog_bytes{pipeline="idle"}', values: 0x30}
      - {series: 'clicksieve_read_total{pipeline="idle"}', values: 5x30}
      - {series: 'clicksieve_reference_stale{pipeline="ads", reference="list:bots"}', values: 0x10 1x19}
      - {series: 'clicksieve_state{pipeline="ads", state="live"}', values: 1x10 0x19}
      - {series: 'clicksieve_state{pipeline="ads", state="stopped"}', values: 0x10 1x19}
    alert_rule_test:
      - {eval_time: 10m, alertname: ClicksieveDown}
      - {eval_time: 10m, alertname: ClicksieveStalled}
      - {eval_time: 10m, alertname: ClicksieveStaleList}
      - eval_time: 25m
        alertname: ClicksieveDown
        exp_alerts:
          - exp_labels: {pipeline: ads, state: stopped}
            exp_annotations: {summary: "The job is not running, or cannot reach its store or its source. Look at its status."}
      - eval_time: 25m
        alertname: ClicksieveStalled
        exp_alerts:
          - exp_labels: {pipeline: ads}
            exp_annotations: {summary: "Pipeline ads has a backlog, and has committed no line for five minutes."}
      - eval_time: 25m
        alertname: ClicksieveStaleList
        exp_alerts:
          - exp_labels: {pipeline: ads, reference: "list:bots"}
            exp_annotations: {summary: "Pipeline ads cannot read list:bots, and uses its last good version."}
