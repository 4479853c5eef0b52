# AKS in a spoke. The control plane inherits its placement, and what has no name gets one.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop, namespace: team}
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: shop}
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
    azureBastion:
      subnet: {name: AzureBastionSubnet, role: bastion, securityGroup: {name: bastion}}
  networkSpec:
    apiServerLB: {type: Internal}
    vnet:
      peerings:
      - {remoteVnetName: hub, resourceGroup: hub}
      - {remoteVnetName: hub, resourceGroup: backup, forwardOnly: true}
    subnets:
    - name: nodes
      role: node
      natGateway: {zones: ["1"]}
      securityGroup:
        securityRules:
        - {name: https, protocol: Tcp, priority: 100, destinationPorts: "443"}
      routeTable:
        routes:
        - {name: blackhole, addressPrefix: 10.9.0.0/16, nextHopType: None}
      privateEndpoints:
      - name: blobs
        privateIPAddresses: [10.1.0.10]
        privateLinkServiceConnections:
        - privateLinkServiceID: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Storage/storageAccounts/shared
          groupIDs: [blob]
    - {name: pods, role: pod, cidrBlocks: [10.2.0.0/16]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: shop, namespace: team}
spec: {version: v1.34.2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: shop-system, namespace: team}
spec:
  clusterName: shop
  template:
    spec:
      clusterName: shop
      bootstrap: {dataSecretName: ""}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: shop-system}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: shop-system, namespace: team}
spec: {name: system, mode: System, sku: Standard_D4s_v5, podSubnetName: pods}
