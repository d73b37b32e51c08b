apiVersion: 1
providers:
  - {name: ShareLedger, type: file, options: {path: /etc/grafana/dashboards}}
