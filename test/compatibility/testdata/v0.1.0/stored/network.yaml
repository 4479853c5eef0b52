apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: network-v0-1-0-identity
  namespace: network-v0-1-0
spec:
  allowedNamespaces:
    list:
    - network-v0-1-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: network-v0-1-0-password
    namespace: network-v0-1-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:35Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:35Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-1-0
spec:
  bastionSpec:
    azureBastion: {}
  controlPlaneEndpoint:
    host: network-v0-1-0-clcjcfbw.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: network-v0-1-0-identity
  location: westus2
  networkSpec:
    apiServerLB:
      type: Internal
    subnets:
    - name: nodes
      natGateway:
        name: egress
      privateEndpoints:
      - name: blobs
        privateLinkServiceConnections:
        - groupIDs:
          - blob
          privateLinkServiceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Storage/storageAccounts/shared
      role: all
      routeTable:
        routes:
        - addressPrefix: 10.9.0.0/16
          name: blackhole
          nextHopType: None
      securityGroup:
        securityRules:
        - destinationPorts: "443"
          name: https
          priority: 100
          protocol: Tcp
    vnet:
      peerings:
      - remoteVnetName: hub
        resourceGroup: network-v0-1-0-hub
  subscriptionID: 11111111-1111-4111-8111-111111111111
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:36Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:47Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  initialization:
    provisioned: true
  observedGeneration: 2
  publicIPs:
  - address: 198.18.0.4
    name: pip-egress
  - address: 198.18.0.3
    name: network-v0-1-0-azure-bastion-pip
  ready: true
  subnets:
  - cidrBlocks:
    - 10.0.0.0/16
    id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
    name: nodes
  - cidrBlocks:
    - 10.255.255.192/26
    id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/AzureBastionSubnet
    name: AzureBastionSubnet
  vnetID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-1-0
spec:
  aadProfile:
    adminGroupObjectIDs:
    - aaaaaaaa-0000-4000-8000-000000000003
    managed: true
  controlPlaneEndpoint:
    host: network-v0-1-0-clcjcfbw.hcp.westus2.azmk8s.io
    port: 443
  version: v1.33.2
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:49Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-25T16:59:36Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:52Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T16:59:49Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-25T16:59:52Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  externalManagedControlPlane: true
  identity:
    principalID: 3c9d8c4e-9379-4b2e-93bd-b4061474c34b
  initialization:
    controlPlaneInitialized: true
  kubeletIdentity:
    clientID: 413c7618-0e0c-483a-b8da-f4bc4ff0b392
    principalID: 458cb896-52bd-4f8b-a0bf-ef633b419485
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_network-v0-1-0_network-v0-1-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/network-v0-1-0-agentpool
  nodeResourceGroupName: MC_network-v0-1-0_network-v0-1-0_westus2
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0
  version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-system
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-1-0
spec:
  clusterName: network-v0-1-0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: network-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: network-v0-1-0-system
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-system
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: network-v0-1-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_network-v0-1-0_network-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691155-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:36Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:50Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  initialization:
    provisioned: true
  name: system
  nodeImageVersion: AKSUbuntu-gen2containerd-202609.03.1
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0/agentPools/system
  version: v1.33.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-aso-kubeconfig-ec72e41102
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: network-v0-1-0-78302e6b32
stringData:
  admin: withheld
  user: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-ca
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: network-v0-1-0/network-v0-1-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: network-v0-1-0-09dd916c44
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-credential-0874f5d96f
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
stringData:
  AZURE_CLIENT_ID: 33333333-3333-4333-8333-333333333333
  AZURE_CLIENT_SECRET: simulated-client-secret
  AZURE_SUBSCRIPTION_ID: 11111111-1111-4111-8111-111111111111
  AZURE_TENANT_ID: 22222222-2222-4222-8222-222222222222
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: network-v0-1-0/network-v0-1-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: network-v0-1-0-f0689a3eb0
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-credential-361012e3d4
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
stringData:
  AZURE_CLIENT_ID: 33333333-3333-4333-8333-333333333333
  AZURE_CLIENT_SECRET: simulated-client-secret
  AZURE_SUBSCRIPTION_ID: 11111111-1111-4111-8111-111111111111
  AZURE_TENANT_ID: 22222222-2222-4222-8222-222222222222
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-kubeconfig
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-kubeconfig-user
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: network-v0-1-0-password
  namespace: network-v0-1-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetwork
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-vnet-28b5f48a83
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  addressSpace:
    addressPrefixes:
    - 10.0.0.0/8
  azureName: network-v0-1-0-vnet
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 5187849c6e 545b610631 794db03be0
      cbe7224a33 cefdf6a5b2
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-7ec25ba56f
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0
  location: westus2
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/AzureBastionSubnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/AzureBastionSubnet
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: azurebastionsubnet-ea610163e3
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  addressPrefix: 10.255.255.192/26
  azureName: AzureBastionSubnet
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: nodes-8b9b916227
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  addressPrefix: 10.0.0.0/16
  azureName: nodes
  natGateway:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/natGateways/egress
  networkSecurityGroup:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
  routeTable:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksVirtualNetworkPeering
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Network/virtualNetworks/hub/virtualNetworkPeerings/hub-To-network-v0-1-0-vnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Network/virtualNetworks/hub/virtualNetworkPeerings/hub-To-network-v0-1-0-vnet
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: hub-to-network-v0-1-0-vnet-c86512a866
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  allowForwardedTraffic: false
  allowGatewayTransit: false
  allowVirtualNetworkAccess: true
  azureName: hub-To-network-v0-1-0-vnet
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Network/virtualNetworks/hub
  remoteVirtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
  useRemoteGateways: false
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksVirtualNetworkPeering
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/virtualNetworkPeerings/network-v0-1-0-vnet-To-hub
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/virtualNetworkPeerings/network-v0-1-0-vnet-To-hub
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-vnet-to-hub-a07ab00234
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  allowForwardedTraffic: false
  allowGatewayTransit: false
  allowVirtualNetworkAccess: true
  azureName: network-v0-1-0-vnet-To-hub
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
  remoteVirtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Network/virtualNetworks/hub
  useRemoteGateways: false
---
apiVersion: network.azure.com/v20250301
kind: NetworkSecurityGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-nsg-nodes-af938f9b22
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-nsg-nodes
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: NetworkSecurityGroupsSecurityRule
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes/securityRules/https
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes/securityRules/https
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: https-e01d9b58ca
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  access: Allow
  azureName: https
  destinationAddressPrefix: '*'
  destinationPortRange: "443"
  direction: Inbound
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-1-0-nsg-nodes
  priority: 100
  protocol: Tcp
  sourceAddressPrefix: '*'
  sourcePortRange: '*'
---
apiVersion: network.azure.com/v20250301
kind: RouteTable
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-routetable-nodes-d66c804601
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-routetable-nodes
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: RouteTablesRoute
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes/routes/blackhole
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes/routes/blackhole
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: blackhole-cf6590f177
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  addressPrefix: 10.9.0.0/16
  azureName: blackhole
  nextHopType: None
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/routeTables/network-v0-1-0-routetable-nodes
---
apiVersion: network.azure.com/v20250301
kind: PublicIPAddress
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/network-v0-1-0-azure-bastion-pip
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/network-v0-1-0-azure-bastion-pip
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-azure-bastion-pip-4ac3726c0a
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-azure-bastion-pip
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: PublicIPAddress
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: pip-egress-8ea1fca9bd
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: pip-egress
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: NatGateway
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/natGateways/egress
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/natGateways/egress
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: egress-2f9dd65e27
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: egress
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  publicIpAddresses:
  - reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: LoadBalancer
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/loadBalancers/network-v0-1-0-internal-lb
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/loadBalancers/network-v0-1-0-internal-lb
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-internal-lb-6d4f38dc4e
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-internal-lb
  backendAddressPools:
  - name: network-v0-1-0-internal-lb-backendPool
  frontendIPConfigurations:
  - name: network-v0-1-0-internal-lb-frontEnd
    privateIPAddress: 10.0.0.100
    privateIPAllocationMethod: Static
    subnet:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
  loadBalancingRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/loadBalancers/network-v0-1-0-internal-lb/backendAddressPools/network-v0-1-0-internal-lb-backendPool
    backendPort: 6443
    disableOutboundSnat: true
    frontendIPConfiguration:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/loadBalancers/network-v0-1-0-internal-lb/frontendIPConfigurations/network-v0-1-0-internal-lb-frontEnd
    frontendPort: 6443
    idleTimeoutInMinutes: 4
    name: apiserver
    probe:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/loadBalancers/network-v0-1-0-internal-lb/probes/readyz
    protocol: Tcp
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  probes:
  - intervalInSeconds: 15
    name: readyz
    numberOfProbes: 4
    port: 6443
    protocol: Https
    requestPath: /readyz
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: BastionHost
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/bastionHosts/network-v0-1-0-azure-bastion
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/bastionHosts/network-v0-1-0-azure-bastion
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-azure-bastion-47f4b14cb1
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-azure-bastion
  ipConfigurations:
  - name: ipconfig
    privateIPAllocationMethod: Dynamic
    publicIPAddress:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/publicIPAddresses/network-v0-1-0-azure-bastion-pip
    subnet:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/AzureBastionSubnet
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  sku:
    name: Basic
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZone
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-capz-io-fc51aacdc4
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0.capz.io
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/virtualNetworkLinks/hub-link
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/virtualNetworkLinks/hub-link
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: hub-link-e95571ae60
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: hub-link
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io
  registrationEnabled: false
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
  virtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Network/virtualNetworks/hub
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/virtualNetworkLinks/network-v0-1-0-vnet-link
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/virtualNetworkLinks/network-v0-1-0-vnet-link
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-vnet-link-e59bb16986
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: network-v0-1-0-vnet-link
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io
  registrationEnabled: false
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
  virtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesARecord
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/A/apiserver
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io/A/apiserver
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: apiserver-7b90b01eef
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  aRecords:
  - ipv4Address: 10.0.0.100
  azureName: apiserver
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateDnsZones/network-v0-1-0.capz.io
  ttl: 300
---
apiVersion: network.azure.com/v20250301
kind: PrivateEndpoint
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateEndpoints/blobs
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-0874f5d96f
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/privateEndpoints/blobs
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-09dd916c44
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: blobs-310779ad58
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-1-0
spec:
  azureName: blobs
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  privateLinkServiceConnections:
  - groupIds:
    - blob
    name: blobs-1
    privateLinkServiceReference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0-hub/providers/Microsoft.Storage/storageAccounts/shared
  subnet:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/0bbac1eb-0149-54fb-920d-884e8deaa445
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-361012e3d4
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/0bbac1eb-0149-54fb-920d-884e8deaa445
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-f0689a3eb0
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: 0bbac1eb-0149-54fb-920d-884e8deaa445-01ac36d944
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
spec:
  azureName: 0bbac1eb-0149-54fb-920d-884e8deaa445
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
  principalId: 3c9d8c4e-9379-4b2e-93bd-b4061474c34b
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created","permanent":true,"declared":["/aadProfile/adminGroupObjectIDs"]}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-361012e3d4
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-f0689a3eb0
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: network-v0-1-0-78302e6b32
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-1-0
spec:
  aadProfile:
    adminGroupObjectIDs:
    - aaaaaaaa-0000-4000-8000-000000000003
    enableAzureRBAC: true
    managed: true
  azureName: network-v0-1-0
  dnsPrefix: network-v0-1-0
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.33.2
  location: westus2
  networkProfile:
    dnsServiceIP: 192.168.0.10
    loadBalancerSku: standard
    networkPlugin: azure
    outboundType: userAssignedNATGateway
    serviceCidr: 192.168.0.0/16
  nodeResourceGroup: MC_network-v0-1-0_network-v0-1-0_westus2
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: network-v0-1-0
        name: network-v0-1-0-aso-kubeconfig-ec72e41102
      userCredentials:
        key: user
        name: network-v0-1-0-aso-kubeconfig-ec72e41102
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0
  sku:
    name: Base
    tier: Free
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created","permanent":true}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: network-v0-1-0-credential-361012e3d4
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0/agentPools/system
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-1-0-system-c97e0859bc
    cluster.x-k8s.io/cluster-name: network-v0-1-0
  name: system-b76586ab85
  namespace: network-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: network-v0-1-0-system
spec:
  azureName: system
  count: 1
  enableAutoScaling: false
  mode: System
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: system
  orchestratorVersion: 1.33.2
  osDiskType: Managed
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.ContainerService/managedClusters/network-v0-1-0
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-1-0/network-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-1-0: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-1-0/providers/Microsoft.Network/virtualNetworks/network-v0-1-0-vnet/subnets/nodes
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  finalizers:
  - cluster.cluster.x-k8s.io
  name: network-v0-1-0
  namespace: network-v0-1-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: network-v0-1-0-clcjcfbw.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: network-v0-1-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    name: network-v0-1-0
