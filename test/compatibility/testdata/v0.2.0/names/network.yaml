# AKS in a full AzureCluster network.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: spoke, namespace: team}
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: spoke}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: spoke}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: spoke, namespace: team}
spec:
  location: westeurope
  bastionSpec: {azureBastion: {}}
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
metadata: {name: spoke, namespace: team}
spec: {version: v1.33.2}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: system, namespace: team}
spec: {mode: System, podSubnetName: pods, sku: Standard_D2s_v3}
