# An AzureCluster without AKS, which has the most defaults.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: own, namespace: team}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: own}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: own, namespace: team}
spec:
  location: westeurope
  networkSpec:
    nodeOutboundLB: {frontendIPsCount: 2}
    controlPlaneOutboundLB: {}
