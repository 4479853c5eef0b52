# A network with no AKS control plane, which gets the usual subnets, attachments and load balancer.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop, namespace: team}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: shop}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: shop, namespace: team}
spec:
  subscriptionID: 00000000-0000-0000-0000-000000000000
  location: westeurope
  identityRef: {name: azure}
  bastionSpec:
    azureBastion: {}
  networkSpec:
    nodeOutboundLB: {frontendIPsCount: 2}
    controlPlaneOutboundLB: {}
