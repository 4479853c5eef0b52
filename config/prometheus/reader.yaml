# A service account that may read the manager's metrics, and its token. See docs/monitoring.md.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: capaks-metrics-reader
  namespace: capaks-system
---
apiVersion: v1
kind: Secret
metadata:
  name: capaks-metrics-reader
  namespace: capaks-system
  annotations:
    kubernetes.io/service-account.name: capaks-metrics-reader
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: capaks-metrics-reader
rules:
- nonResourceURLs: [/metrics]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: capaks-metrics-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: capaks-metrics-reader
subjects:
- kind: ServiceAccount
  name: capaks-metrics-reader
  namespace: capaks-system
