---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters (2020-06-01)
name: shop-clusters-79f538116b
spec:
  azureName: shop-clusters
  location: westeurope
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
    team: shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network (2020-06-01)
name: shop-network-caf21cf95e
spec:
  azureName: shop-network
  location: westeurope
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
    team: shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke (2025-03-01)
name: spoke-6d871f3b00
spec:
  addressSpace:
    addressPrefixes:
    - 10.8.0.0/16
  azureName: spoke
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
    team: shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke/subnets/nodes (2025-03-01)
name: nodes-9abe524b9a
spec:
  addressPrefix: 10.8.0.0/22
  azureName: nodes
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters/providers/Microsoft.ContainerService/managedClusters/shop-prod (2026-05-01)
name: shop-prod-802e328fa0
spec:
  agentPoolProfiles:
  - count: 2
    enableAutoScaling: false
    mode: System
    name: system
    nodeLabels:
      aks.infrastructure.cluster.x-k8s.io/pool: system
    orchestratorVersion: 1.34.2
    osDiskType: Managed
    osType: Linux
    scaleDownMode: Delete
    tags:
      sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
      sigs.k8s.io_cluster-api-provider-aks_pool: system
      sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
    type: VirtualMachineScaleSets
    vmSize: Standard_D4s_v5
    vnetSubnetReference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke/subnets/nodes
  azureName: shop-prod
  dnsPrefix: shop-prod
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.34.2
  location: westeurope
  networkProfile:
    dnsServiceIP: 192.168.0.10
    loadBalancerProfile:
      managedOutboundIPs:
        count: 1
    loadBalancerSku: standard
    networkPlugin: azure
    networkPluginMode: overlay
    outboundType: loadBalancer
    podCidr: 100.64.0.0/16
    serviceCidr: 192.168.0.0/16
  nodeResourceGroup: MC_shop-clusters_shop-prod_westeurope
  oidcIssuerProfile:
    enabled: true
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: shop
        name: shop-aso-kubeconfig-8d9001d32c
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters
  sku:
    name: Base
    tier: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
    team: shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters/providers/Microsoft.ContainerService/managedClusters/shop-prod/agentPools/system (2026-05-01)
name: system-d4d4bdfe86
spec:
  azureName: system
  count: 2
  enableAutoScaling: false
  mode: System
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: system
  orchestratorVersion: 1.34.2
  osDiskType: Managed
  osType: Linux
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters/providers/Microsoft.ContainerService/managedClusters/shop-prod
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v5
  vnetSubnetReference:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke/subnets/nodes
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters/providers/Microsoft.ContainerService/managedClusters/shop-prod/agentPools/work (2026-05-01)
name: work-a7ca4b8ad3
spec:
  azureName: work
  count: 3
  enableAutoScaling: false
  mode: User
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: work
  orchestratorVersion: 1.34.2
  osDiskType: Managed
  osType: Linux
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-clusters/providers/Microsoft.ContainerService/managedClusters/shop-prod
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-aks_pool: work
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v5
  vnetSubnetReference:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop-network/providers/Microsoft.Network/virtualNetworks/spoke/subnets/nodes
