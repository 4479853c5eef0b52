apiVersion: v1
kind: Namespace
metadata:
  name: capaks-system
  labels:
    pod-security.kubernetes.io/warn: restricted
