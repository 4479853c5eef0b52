# The simple network, with every name left to its default.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop, namespace: team}
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: shop}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedCluster, name: shop}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: shop, namespace: team}
spec:
  location: westeurope
  version: v1.33.2
  roleAssignments: Automatic
  monitoring: {enabled: true}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: system, namespace: team}
spec: {mode: System, sku: Standard_D2s_v3}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: shop-workers, namespace: team}
spec: {name: longestnames, mode: User, sku: Standard_D2s_v3}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: shop-windows, namespace: team}
spec: {name: win22, mode: User, osType: Windows, sku: Standard_D2s_v3}
