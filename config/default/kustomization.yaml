# The provider without Azure Service Operator. "make release" adds that from ../aso.
namespace: capaks-system
namePrefix: capaks-

labels:
- pairs:
    cluster.x-k8s.io/provider: infrastructure-aks
  includeTemplates: true

resources:
- namespace.yaml
- ../crd
- ../rbac
- ../manager
- ../webhook
