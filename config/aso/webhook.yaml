apiVersion: v1
kind: Service
metadata:
  name: webhook-service
spec:
  selector:
    app.kubernetes.io/name: azure-service-operator
  ports:
  - port: 443
    targetPort: webhook
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: webhook
spec:
  secretName: capaks-aso-webhook-cert
  dnsNames:
  - capaks-aso-webhook-service.capaks-system.svc
  - capaks-aso-webhook-service.capaks-system.svc.cluster.local
  subject:
    organizations: [capaks]
  issuerRef:
    kind: Issuer
    name: capaks-selfsigned
