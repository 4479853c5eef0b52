# Kustomize does not look inside these kinds, so references carry the final prefix and namespace.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: selfsigned
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: webhook
spec:
  secretName: capaks-webhook-cert
  dnsNames:
  - capaks-webhook-service.capaks-system.svc
  - capaks-webhook-service.capaks-system.svc.cluster.local
  subject:
    organizations: [capaks]
  issuerRef:
    kind: Issuer
    name: capaks-selfsigned
