apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: network-v0-2-0-identity
  namespace: network-v0-2-0
spec:
  allowedNamespaces:
    list:
    - network-v0-2-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: network-v0-2-0-password
    namespace: network-v0-2-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:36Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:36Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  observedGeneration: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  annotations:
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-2-0
spec:
  bastionSpec:
    azureBastion: {}
  controlPlaneEndpoint:
    host: network-v0-2-0-ves7xe7p.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: network-v0-2-0-identity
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
          privateLinkServiceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Storage/storageAccounts/shared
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
        resourceGroup: network-v0-2-0-hub
  subscriptionID: 11111111-1111-4111-8111-111111111111
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:48Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:48Z"
    message: ""
    reason: Ready
    status: "True"
    type: PrivateDNSConfigured
  - lastTransitionTime: "2026-12-31T23:21:36Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  observedGeneration: 2
  pendingGeneration: 2
  publicIPs:
  - address: 198.18.0.3
    name: pip-egress
  - address: 198.18.0.4
    name: network-v0-2-0-azure-bastion-pip
  ready: true
  subnets:
  - cidrBlocks:
    - 10.0.0.0/16
    id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
    name: nodes
  - cidrBlocks:
    - 10.255.255.192/26
    id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/AzureBastionSubnet
    name: AzureBastionSubnet
  vnetID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  annotations:
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-2-0
spec:
  aadProfile:
    adminGroupObjectIDs:
    - aaaaaaaa-0000-4000-8000-000000000003
    managed: true
  controlPlaneEndpoint:
    host: network-v0-2-0-ves7xe7p.hcp.westus2.azmk8s.io
    port: 443
  version: v1.35.2
status:
  availableUpgrades:
  - v1.35.3
  - v1.35.4
  - v1.35.5
  - v1.35.6
  - v1.35.7
  - v1.35.8
  - v1.35.9
  - v1.36.0
  - v1.36.1
  - v1.36.2
  - v1.36.3
  - v1.36.4
  - v1.36.5
  - v1.36.6
  - v1.36.7
  - v1.36.8
  - v1.36.9
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:49Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T23:21:52Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:49Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-31T23:21:52Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  - lastTransitionTime: "2026-12-31T23:21:37Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  externalManagedControlPlane: true
  identity:
    principalID: ee092e17-a34f-4993-87c8-f3a52289ccb5
  initialization:
    controlPlaneInitialized: true
  kubeletIdentity:
    clientID: 53adc205-46d6-4f4e-9566-6416c9232c85
    principalID: fa175182-9adc-48ed-8ae8-29b4b0890c6e
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_network-v0-2-0_network-v0-2-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/network-v0-2-0-agentpool
  nodeResourceGroupName: MC_network-v0-2-0_network-v0-2-0_westus2
  observedGeneration: 2
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/81e4a473-8c74-464e-b839-c0c7039c4f33/
  powerState:
    code: Running
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0
  support:
    asOf: "2026-08-21"
    endDate: "2027-03-31"
    state: Supported
  version: v1.35.2
  versions:
  - version: v1.35.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-system
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: network-v0-2-0
spec:
  clusterName: network-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_network-v0-2-0_network-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-47177959-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: network-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: network-v0-2-0-system
      version: v1.35.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  annotations:
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-system
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: network-v0-2-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_network-v0-2-0_network-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-47177959-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:49Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:37Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  latestNodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  name: system
  nodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  observedGeneration: 2
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0/agentPools/system
  version: v1.35.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-aso-kubeconfig-103f61e02d
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: network-v0-2-0-37125fcfec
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
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-ca
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: network-v0-2-0/network-v0-2-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: network-v0-2-0-7479c6fd79
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-credential-c8611d2b05
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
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
    aks.infrastructure.cluster.x-k8s.io/identity: network-v0-2-0/network-v0-2-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: network-v0-2-0-4d3af5ed08
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-credential-d96ca4b8b2
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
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
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-kubeconfig
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-kubeconfig-user
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: network-v0-2-0-password
  namespace: network-v0-2-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetwork
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"02db1f66c1","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_owns_0":"391f1681e3
      42bdb62792 4f08d44443 87b7eaf670 d9adc4f5a7","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/addressSpace/addressPrefixes":["10.0.0.0/8"]}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-vnet-0f68b4de16
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  addressSpace:
    addressPrefixes:
    - 10.0.0.0/8
  azureName: network-v0-2-0-vnet
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 391f1681e3 42bdb62792 4f08d44443
      87b7eaf670 d9adc4f5a7
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20200601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-0f4c5227eb
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0
  location: westus2
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/AzureBastionSubnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"defaults":{"/addressPrefix":"10.255.255.192/26"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/AzureBastionSubnet
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: azurebastionsubnet-9404593329
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  addressPrefix: 10.255.255.192/26
  azureName: AzureBastionSubnet
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/natGateway/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/natGateways/egress","/networkSecurityGroup/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes","/routeTable/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes"},"defaults":{"/addressPrefix":"10.0.0.0/16"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: nodes-68c237bc48
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  addressPrefix: 10.0.0.0/16
  azureName: nodes
  natGateway:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/natGateways/egress
  networkSecurityGroup:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
  routeTable:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksVirtualNetworkPeering
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub/virtualNetworkPeerings/hub-To-network-v0-2-0-vnet
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/remoteVirtualNetwork/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet"},"defaults":{"/allowForwardedTraffic":false,"/allowGatewayTransit":false,"/allowVirtualNetworkAccess":true,"/useRemoteGateways":false}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub/virtualNetworkPeerings/hub-To-network-v0-2-0-vnet
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: hub-to-network-v0-2-0-vnet-cf7a3764c4
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  allowForwardedTraffic: false
  allowGatewayTransit: false
  allowVirtualNetworkAccess: true
  azureName: hub-To-network-v0-2-0-vnet
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub
  remoteVirtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
  useRemoteGateways: false
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksVirtualNetworkPeering
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/virtualNetworkPeerings/network-v0-2-0-vnet-To-hub
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/remoteVirtualNetwork/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub"},"defaults":{"/allowForwardedTraffic":false,"/allowGatewayTransit":false,"/allowVirtualNetworkAccess":true,"/useRemoteGateways":false}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/virtualNetworkPeerings/network-v0-2-0-vnet-To-hub
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-vnet-to-hub-91371822fc
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  allowForwardedTraffic: false
  allowGatewayTransit: false
  allowVirtualNetworkAccess: true
  azureName: network-v0-2-0-vnet-To-hub
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
  remoteVirtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub
  useRemoteGateways: false
---
apiVersion: network.azure.com/v20250301
kind: NetworkSecurityGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"ef46281a63","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-nsg-nodes-85af53b7ed
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-nsg-nodes
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: NetworkSecurityGroupsSecurityRule
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes/securityRules/https
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/access":"Allow","/destinationAddressPrefix":"*","/destinationPortRange":"443","/direction":"Inbound","/priority":100,"/protocol":"Tcp","/sourceAddressPrefix":"*","/sourcePortRange":"*"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes/securityRules/https
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: https-e9a3d105ce
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  access: Allow
  azureName: https
  destinationAddressPrefix: '*'
  destinationPortRange: "443"
  direction: Inbound
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/network-v0-2-0-nsg-nodes
  priority: 100
  protocol: Tcp
  sourceAddressPrefix: '*'
  sourcePortRange: '*'
---
apiVersion: network.azure.com/v20250301
kind: RouteTable
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"94cea2130a","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-routetable-nodes-7cc39cf7b9
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-routetable-nodes
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: RouteTablesRoute
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes/routes/blackhole
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/addressPrefix":"10.9.0.0/16","/nextHopType":"None"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes/routes/blackhole
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: blackhole-abff029578
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  addressPrefix: 10.9.0.0/16
  azureName: blackhole
  nextHopType: None
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/routeTables/network-v0-2-0-routetable-nodes
---
apiVersion: network.azure.com/v20250301
kind: PublicIPAddress
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/network-v0-2-0-azure-bastion-pip
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"62455cd639","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/publicIPAddressVersion":"IPv4","/publicIPAllocationMethod":"Static","/sku/name":"Standard"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/network-v0-2-0-azure-bastion-pip
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-azure-bastion-pip-fb352b0973
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-azure-bastion-pip
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: PublicIPAddress
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"1dd37e2406","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/publicIPAddressVersion":"IPv4","/publicIPAllocationMethod":"Static","/sku/name":"Standard"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: pip-egress-21de9b53fd
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: pip-egress
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: NatGateway
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/natGateways/egress
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"232e849b59","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/publicIpAddresses":[{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-egress"}}],"/sku/name":"Standard"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/natGateways/egress
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: egress-bc6a75f0ef
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: egress
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  publicIpAddresses:
  - reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-egress
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: LoadBalancer
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"cfb8016104","applied":{"declared":{"/backendAddressPools":[{"name":"network-v0-2-0-internal-lb-backendPool"}],"/frontendIPConfigurations":[{"name":"network-v0-2-0-internal-lb-frontEnd","privateIPAddress":"10.0.0.100","privateIPAllocationMethod":"Static","subnet":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes"}}}],"/loadBalancingRules":[{"backendAddressPool":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/backendAddressPools/network-v0-2-0-internal-lb-backendPool"}},"backendPort":6443,"disableOutboundSnat":true,"frontendIPConfiguration":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/frontendIPConfigurations/network-v0-2-0-internal-lb-frontEnd"}},"frontendPort":6443,"idleTimeoutInMinutes":4,"name":"apiserver","probe":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/probes/readyz"}},"protocol":"Tcp"}],"/location":"westus2","/probes":[{"intervalInSeconds":15,"name":"readyz","numberOfProbes":4,"port":6443,"protocol":"Https","requestPath":"/readyz"}],"/sku/name":"Standard","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-internal-lb-ae6eb4b061
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-internal-lb
  backendAddressPools:
  - name: network-v0-2-0-internal-lb-backendPool
  frontendIPConfigurations:
  - name: network-v0-2-0-internal-lb-frontEnd
    privateIPAddress: 10.0.0.100
    privateIPAllocationMethod: Static
    subnet:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
  loadBalancingRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/backendAddressPools/network-v0-2-0-internal-lb-backendPool
    backendPort: 6443
    disableOutboundSnat: true
    frontendIPConfiguration:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/frontendIPConfigurations/network-v0-2-0-internal-lb-frontEnd
    frontendPort: 6443
    idleTimeoutInMinutes: 4
    name: apiserver
    probe:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/loadBalancers/network-v0-2-0-internal-lb/probes/readyz
    protocol: Tcp
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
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
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: BastionHost
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/bastionHosts/network-v0-2-0-azure-bastion
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"a9a445fa7a","applied":{"declared":{"/ipConfigurations":[{"name":"ipconfig","privateIPAllocationMethod":"Dynamic","publicIPAddress":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/network-v0-2-0-azure-bastion-pip"}},"subnet":{"reference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/AzureBastionSubnet"}}}],"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/sku/name":"Basic"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/bastionHosts/network-v0-2-0-azure-bastion
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-azure-bastion-3a6852a88a
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-azure-bastion
  ipConfigurations:
  - name: ipconfig
    privateIPAllocationMethod: Dynamic
    publicIPAddress:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/publicIPAddresses/network-v0-2-0-azure-bastion-pip
    subnet:
      reference:
        armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/AzureBastionSubnet
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  sku:
    name: Basic
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: PrivateEndpoint
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateEndpoints/blobs
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","instance":"7087ae6c59","applied":{"declared":{"/location":"westus2","/privateLinkServiceConnections":[{"groupIds":["blob"],"name":"blobs-1","privateLinkServiceReference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Storage/storageAccounts/shared"}}],"/subnet/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateEndpoints/blobs
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: blobs-657fc85fb7
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: blobs
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  privateLinkServiceConnections:
  - groupIds:
    - blob
    name: blobs-1
    privateLinkServiceReference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Storage/storageAccounts/shared
  subnet:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_dns: Automatic
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: PrivateEndpointsPrivateDnsZoneGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateEndpoints/blobs/privateDnsZoneGroups/capaks
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v20250301","origin":"created","applied":{"declared":{"/privateDnsZoneConfigs":[{"name":"privatelink-blob-core-windows-net","privateDnsZoneReference":{"armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net"}}]}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateEndpoints/blobs/privateDnsZoneGroups/capaks
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: capaks-826a5451db
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: capaks
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateEndpoints/blobs
  privateDnsZoneConfigs:
  - name: privatelink-blob-core-windows-net
    privateDnsZoneReference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZone
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"global","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-capz-io-b199b572a2
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0.capz.io
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZone
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"global","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: privatelink-blob-core-windows-net-83c2b95cbe
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: privatelink.blob.core.windows.net
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/virtualNetworkLinks/hub-link
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"global","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned","/virtualNetwork/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub"},"defaults":{"/registrationEnabled":false}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/virtualNetworkLinks/hub-link
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: hub-link-a306667cc8
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: hub-link
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io
  registrationEnabled: false
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
  virtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0-hub/providers/Microsoft.Network/virtualNetworks/hub
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net/virtualNetworkLinks/network-v0-2-0-vnet-7301c10fd4
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"global","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned","/virtualNetwork/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet"},"defaults":{"/registrationEnabled":false,"/resolutionPolicy":"NxDomainRedirect"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net/virtualNetworkLinks/network-v0-2-0-vnet-7301c10fd4
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-vnet-7301c10fd4-4f6a46f90c
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-vnet-7301c10fd4
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net
  registrationEnabled: false
  resolutionPolicy: NxDomainRedirect
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
  virtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesVirtualNetworkLink
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/virtualNetworkLinks/network-v0-2-0-vnet-link
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","claim":"network-v0-2-0/network-v0-2-0/3c8662b196","applied":{"declared":{"/location":"global","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/3c8662b196","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned","/virtualNetwork/reference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet"},"defaults":{"/registrationEnabled":false}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/virtualNetworkLinks/network-v0-2-0-vnet-link
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-vnet-link-4aa0460e5c
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  azureName: network-v0-2-0-vnet-link
  location: global
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io
  registrationEnabled: false
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/3c8662b196
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
  virtualNetwork:
    reference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet
---
apiVersion: network.azure.com/v1api20240601
kind: PrivateDnsZonesARecord
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/A/apiserver
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"171fc205-52e3-4b87-87b9-675055013420"},"writtenIn":"v1api20240601","origin":"created","applied":{"declared":{"/aRecords":[{"ipv4Address":"10.0.0.100"}],"/ttl":300}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-d96ca4b8b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io/A/apiserver
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-4d3af5ed08
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: apiserver-b2c1de9e68
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureCluster
    name: network-v0-2-0
spec:
  aRecords:
  - ipv4Address: 10.0.0.100
  azureName: apiserver
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/privateDnsZones/network-v0-2-0.capz.io
  ttl: 300
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/a8b20277-e104-5fd2-b536-ff0eef8eab44
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"302126a2-359b-4834-a57f-357d563e7d80"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/principalId":"ee092e17-a34f-4993-87c8-f3a52289ccb5","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-c8611d2b05
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/a8b20277-e104-5fd2-b536-ff0eef8eab44
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-7479c6fd79
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: a8b20277-e104-5fd2-b536-ff0eef8eab44-9da965969c
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
spec:
  azureName: a8b20277-e104-5fd2-b536-ff0eef8eab44
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
  principalId: ee092e17-a34f-4993-87c8-f3a52289ccb5
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"302126a2-359b-4834-a57f-357d563e7d80"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"network-v0-2-0/network-v0-2-0/80144c8620","instance":"ad69fc0e5f","applied":{"declared":{"/aadProfile/adminGroupObjectIDs":["aaaaaaaa-0000-4000-8000-000000000003"],"/aadProfile/managed":true,"/kubernetesVersion":"1.35.2","/location":"westus2","/networkProfile/serviceCidr":"192.168.0.0/16","/tags/sigs.k8s.io_cluster-api-provider-aks_cluster-claim":"network-v0-2-0/network-v0-2-0/80144c8620","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned"},"defaults":{"/aadProfile/enableAzureRBAC":true,"/dnsPrefix":"network-v0-2-0","/enableRBAC":true,"/identity/type":"SystemAssigned","/networkProfile/dnsServiceIP":"192.168.0.10","/networkProfile/loadBalancerSku":"standard","/networkProfile/networkPlugin":"azure","/networkProfile/outboundType":"userAssignedNATGateway","/nodeResourceGroup":"MC_network-v0-2-0_network-v0-2-0_westus2","/sku/name":"Base","/sku/tier":"Free"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-c8611d2b05
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-7479c6fd79
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: network-v0-2-0-37125fcfec
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: network-v0-2-0
spec:
  aadProfile:
    adminGroupObjectIDs:
    - aaaaaaaa-0000-4000-8000-000000000003
    enableAzureRBAC: true
    managed: true
  agentPoolProfiles:
  - count: 1
    enableAutoScaling: false
    mode: System
    name: system
    nodeLabels:
      aks.infrastructure.cluster.x-k8s.io/pool: system
    orchestratorVersion: 1.35.2
    osDiskType: Managed
    osType: Linux
    scaleDownMode: Delete
    tags:
      sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/f04704041f
      sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
      sigs.k8s.io_cluster-api-provider-aks_pool: system
      sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
    type: VirtualMachineScaleSets
    vmSize: Standard_D2s_v3
    vnetSubnetReference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
  azureName: network-v0-2-0
  dnsPrefix: network-v0-2-0
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.35.2
  location: westus2
  networkProfile:
    dnsServiceIP: 192.168.0.10
    loadBalancerSku: standard
    networkPlugin: azure
    outboundType: userAssignedNATGateway
    serviceCidr: 192.168.0.0/16
  nodeResourceGroup: MC_network-v0-2-0_network-v0-2-0_westus2
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: network-v0-2-0
        name: network-v0-2-0-aso-kubeconfig-103f61e02d
      userCredentials:
        key: user
        name: network-v0-2-0-aso-kubeconfig-103f61e02d
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0
  sku:
    name: Base
    tier: Free
  tags:
    sigs.k8s.io_cluster-api-provider-aks_cluster-claim: network-v0-2-0/network-v0-2-0/80144c8620
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"network-v0-2-0","uid":"e05b649c-5ad7-4e27-8eda-0e5cf4c3abaf"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"network-v0-2-0/network-v0-2-0/f04704041f","instance":"e6aea3d945","applied":{"declared":{"/count":1,"/mode":"System","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"system","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"network-v0-2-0/network-v0-2-0/f04704041f","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"network-v0-2-0/network-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"system","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes"}}}'
    serviceoperator.azure.com/credential-from: network-v0-2-0-credential-c8611d2b05
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0/agentPools/system
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: network-v0-2-0-system-7222bb2331
    cluster.x-k8s.io/cluster-name: network-v0-2-0
  name: system-c14cc848e6
  namespace: network-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: network-v0-2-0-system
spec:
  azureName: system
  count: 1
  enableAutoScaling: false
  enableFIPS: false
  enableNodePublicIP: false
  kubeletDiskType: OS
  maxPods: 30
  mode: System
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: system
  orchestratorVersion: 1.35.2
  osDiskSizeGB: 128
  osDiskType: Managed
  osSKU: Ubuntu
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.ContainerService/managedClusters/network-v0-2-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: network-v0-2-0/network-v0-2-0/f04704041f
    sigs.k8s.io_cluster-api-provider-aks_owner: network-v0-2-0/network-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_network-v0-2-0: owned
  type: VirtualMachineScaleSets
  upgradeSettings:
    maxSurge: 10%
    maxUnavailable: "0"
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/network-v0-2-0/providers/Microsoft.Network/virtualNetworks/network-v0-2-0-vnet/subnets/nodes
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  finalizers:
  - cluster.cluster.x-k8s.io
  name: network-v0-2-0
  namespace: network-v0-2-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: network-v0-2-0-ves7xe7p.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: network-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    name: network-v0-2-0
