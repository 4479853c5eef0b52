resources:
- manifests.yaml
- service.yaml
- certificate.yaml

patches:
- path: conditions.yaml
- target:
    kind: ValidatingWebhookConfiguration
  patch: |-
    - op: add
      path: /metadata/annotations
      value:
        cert-manager.io/inject-ca-from: capaks-system/capaks-webhook
