---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop (2020-06-01)
name: shop-555127aea5
spec:
  azureName: shop
  location: westeurope
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop (2025-03-01)
name: shop-606cf781f3
spec:
  addressSpace:
    addressPrefixes:
    - 10.0.0.0/8
  azureName: shop
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop (2025-03-01)
name: shop-86273ac737
spec:
  addressPrefix: 10.240.0.0/16
  azureName: shop
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop (2026-05-01)
name: shop-92702dd0a8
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
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop
  azureName: shop
  dnsPrefix: shop
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.34.2
  location: westeurope
  networkProfile:
    loadBalancerProfile:
      managedOutboundIPs:
        count: 1
    loadBalancerSku: standard
    networkPlugin: azure
    outboundType: loadBalancer
  nodeResourceGroup: MC_shop_shop_westeurope
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: shop
        name: shop-aso-kubeconfig-8d9001d32c
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  sku:
    name: Base
    tier: Free
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/system (2026-05-01)
name: system-322fcdb6b2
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
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v5
  vnetSubnetReference:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/work (2026-05-01)
name: work-10ee3ca788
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
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-aks_pool: work
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v5
  vnetSubnetReference:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop
