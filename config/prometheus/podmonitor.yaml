# Has the Prometheus Operator scrape every replica of the manager, with the token from reader.yaml.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: capaks
  namespace: capaks-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: capaks
  podMetricsEndpoints:
  - port: metrics
    scheme: https
    # Keeps the label "namespace" for the objects' own.
    honorLabels: true
    authorization:
      credentials:
        name: capaks-metrics-reader
        key: token
    tlsConfig:
      # The manager signs this certificate itself, at each start.
      insecureSkipVerify: true
