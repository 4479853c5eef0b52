# A self-hosted Karpenter.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: batch, namespace: team}
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: batch}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedCluster, name: batch}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: batch, namespace: team}
spec:
  location: westeurope
  version: v1.33.2
  networkPluginMode: overlay
  karpenter: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: system, namespace: team}
spec: {mode: System, sku: Standard_D2s_v3}
