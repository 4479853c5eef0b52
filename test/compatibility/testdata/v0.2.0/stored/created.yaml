apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: created-v0-2-0-identity
  namespace: created-v0-2-0
spec:
  allowedNamespaces:
    list:
    - created-v0-2-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: created-v0-2-0-password
    namespace: created-v0-2-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-31T09:58:42Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T09:58:42Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  observedGeneration: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedCluster
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-2-0
spec:
  controlPlaneEndpoint:
    host: created-v0-2-0-wl5ew3lq.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-31T09:58:51Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T09:58:43Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  observedGeneration: 2
  ready: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  annotations:
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-2-0
spec:
  controlPlaneEndpoint:
    host: created-v0-2-0-wl5ew3lq.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: created-v0-2-0-identity
  karpenter: {}
  location: westus2
  networkPluginMode: overlay
  resourceGroupName: created-v0-2-0
  subscriptionID: 11111111-1111-4111-8111-111111111111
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
  - lastTransitionTime: "2026-12-31T09:58:50Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T09:58:58Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T09:58:50Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-31T09:58:57Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  - lastTransitionTime: "2026-12-31T09:58:43Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  externalManagedControlPlane: true
  identity:
    principalID: e680adf3-d8b1-4625-aad5-4884a3214bfa
  initialization:
    controlPlaneInitialized: true
  karpenter:
    bootstrapTokenExpiration: "2027-01-14T09:58:51Z"
    helmValuesConfigMap: kube-system/karpenter-helm-values
    identity:
      clientID: 86489649-b45f-406b-959e-824f742f06fa
      principalID: defbb1b9-1249-4f9c-bbe3-1ff249bdd80e
      resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter
    settingsSecret: kube-system/karpenter-settings
  kubeletIdentity:
    clientID: 898f730a-1d07-4ae3-a9e5-b0cc856bcad3
    principalID: dbb73f96-9e34-4fb1-995e-b4319761937e
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-agentpool
  nodeResourceGroupName: MC_created-v0-2-0_created-v0-2-0_westus2
  observedGeneration: 3
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/6615e3fd-17aa-48da-8be0-8f4d09132dc0/
  powerState:
    code: Running
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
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
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-system
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-2-0
spec:
  clusterName: created-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-37132447-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: created-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: created-v0-2-0-system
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
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-system
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: created-v0-2-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-37132447-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T09:58:51Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T09:58:44Z"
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
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/system
  version: v1.35.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-user
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-2-0
spec:
  clusterName: created-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-76078044-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: created-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: created-v0-2-0-user-with-a-name-too-long-for-the-value-of-any-label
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
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-user-with-a-name-too-long-for-the-value-of-any-label
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: created-v0-2-0-user
spec:
  mode: User
  name: user
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-76078044-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D4s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T09:58:52Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T09:59:00Z"
    message: ""
    reason: NotReplacing
    status: "False"
    type: Replacing
  - lastTransitionTime: "2026-12-31T09:58:44Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  latestNodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  name: user1b30
  nodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  observedGeneration: 5
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/user1b30
  version: v1.35.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-aso-kubeconfig-12327b1f11
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: created-v0-2-0-9be9bfb877
stringData:
  admin: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-ca
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: created-v0-2-0/created-v0-2-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: created-v0-2-0-019fa6e736
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-credential-0cc016381d
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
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
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-karpenter
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
stringData:
  record: '{"spec":{"namespace":"kube-system","serviceAccountName":"karpenter-sa","vmMemoryOverheadPercent":"0.075","provisionMode":"aksscriptless"},"spareSSHKey":"ssh-rsa
    AAAAB3NzaC1yc2EAAAADAQABAAABgQCoZTq0iZttfGVrLSCrGn5zTuTFRAvWIpUxaGnBwCr6ivnfpghbvWjo8nOo0Db6Uv0Qj3WhQQbPn6CBW8SzdC5sRFl211Y7HbbIU+MwEPjmr9H9DDg5ps24qK1R8xE0n3U+zXlW2Ppevj2rBP3RvAZMlHqHRsn2Gt/2E7WeIdTqRIVQvT6kHAFS6YsaNL2Rpvtqiqn10bOM7vXS2VwPjLH+T7Y2PBIWrccUhDI3eZqGmR54ObqRQeGCLMrRrRI1aK4zpGahnvrhDo5BHrYz6PbxBeUmt9GLYqLbcf2PM66PP6jdaF94yNKZc0yH5z6RQykMAHDe64oGDANzBDPKASqt0EvK2E+gow+9MDG7QroNSD3JQsItuaw3bS5AbSuxtuxhc4USvJp/+ms6wkUhZ0/HGMg/wWpknFoGCDjy+6Wkadb9EdyToOBhkVyFQokdzztARcM/AvOXm2Bd6EsTn8KowDECIEvr/FlzVihj1C+GDXdbUEdqeOXT6OFIydQgPIU="}'
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-kubeconfig
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: created-v0-2-0-password
  namespace: created-v0-2-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetwork
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20250301","origin":"created","claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","instance":"9a0b6eb58c","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_owns_0":"022e2a3125","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"},"defaults":{"/addressSpace/addressPrefixes":["10.224.0.0/12"]}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-4c1ecf11a8
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  addressSpace:
    addressPrefixes:
    - 10.224.0.0/12
  azureName: created-v0-2-0
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/0f76effb1e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 022e2a3125
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v1api20200601","origin":"created","claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-d23bc0c66c
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: created-v0-2-0
  location: westus2
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/0f76effb1e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20250301","origin":"created","applied":{"defaults":{"/addressPrefix":"10.224.0.0/16"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-31e0e27ba7
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  addressPrefix: 10.224.0.0/16
  azureName: created-v0-2-0
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/008eef06-3550-5afe-af10-f9e1d9a061ec
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"defbb1b9-1249-4f9c-bbe3-1ff249bdd80e","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/008eef06-3550-5afe-af10-f9e1d9a061ec
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 008eef06-3550-5afe-af10-f9e1d9a061ec-1f403cd5ed
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 008eef06-3550-5afe-af10-f9e1d9a061ec
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: defbb1b9-1249-4f9c-bbe3-1ff249bdd80e
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/1743725c-1787-57c7-855f-a7607aff5443
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"defbb1b9-1249-4f9c-bbe3-1ff249bdd80e","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/1743725c-1787-57c7-855f-a7607aff5443
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 1743725c-1787-57c7-855f-a7607aff5443-b598aa468a
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 1743725c-1787-57c7-855f-a7607aff5443
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0
  principalId: defbb1b9-1249-4f9c-bbe3-1ff249bdd80e
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/204fc393-e0a0-553e-aabb-75b9ece96a54
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/principalId":"e680adf3-d8b1-4625-aad5-4884a3214bfa","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/204fc393-e0a0-553e-aabb-75b9ece96a54
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 204fc393-e0a0-553e-aabb-75b9ece96a54-f9192e38ad
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 204fc393-e0a0-553e-aabb-75b9ece96a54
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
  principalId: e680adf3-d8b1-4625-aad5-4884a3214bfa
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/5237f240-8bae-5509-8359-8695e5a6f6fb
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"defbb1b9-1249-4f9c-bbe3-1ff249bdd80e","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/f1a07417-d97a-45cb-824c-7a7467783830"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/5237f240-8bae-5509-8359-8695e5a6f6fb
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 5237f240-8bae-5509-8359-8695e5a6f6fb-5aaafcbc52
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 5237f240-8bae-5509-8359-8695e5a6f6fb
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: defbb1b9-1249-4f9c-bbe3-1ff249bdd80e
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/f1a07417-d97a-45cb-824c-7a7467783830
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/b345415c-af09-59b0-a9d4-813106be431c
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"defbb1b9-1249-4f9c-bbe3-1ff249bdd80e","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/9980e02c-c2be-4d73-94e8-173b1dc7cf3c"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/b345415c-af09-59b0-a9d4-813106be431c
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: b345415c-af09-59b0-a9d4-813106be431c-6b35147a60
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: b345415c-af09-59b0-a9d4-813106be431c
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: defbb1b9-1249-4f9c-bbe3-1ff249bdd80e
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/9980e02c-c2be-4d73-94e8-173b1dc7cf3c
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","instance":"cc8ef87ad0","applied":{"declared":{"/kubernetesVersion":"1.35.2","/location":"westus2","/networkProfile/networkPlugin":"azure","/networkProfile/networkPluginMode":"overlay","/networkProfile/serviceCidr":"192.168.0.0/16","/oidcIssuerProfile/enabled":true,"/securityProfile/workloadIdentity/enabled":true,"/tags/sigs.k8s.io_cluster-api-provider-aks_cluster-claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"},"defaults":{"/dnsPrefix":"created-v0-2-0","/enableRBAC":true,"/identity/type":"SystemAssigned","/networkProfile/dnsServiceIP":"192.168.0.10","/networkProfile/loadBalancerProfile/managedOutboundIPs/count":1,"/networkProfile/loadBalancerSku":"standard","/networkProfile/outboundType":"loadBalancer","/nodeResourceGroup":"MC_created-v0-2-0_created-v0-2-0_westus2","/sku/name":"Base","/sku/tier":"Free"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-9be9bfb877
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  apiServerAccessProfile: {}
  autoUpgradeProfile:
    nodeOSUpgradeChannel: NodeImage
  azureName: created-v0-2-0
  bootstrapProfile:
    artifactSource: Direct
  dnsPrefix: created-v0-2-0
  enableRBAC: true
  identity:
    type: SystemAssigned
  kind: Base
  kubernetesVersion: 1.35.2
  location: westus2
  metricsProfile:
    costAnalysis:
      enabled: false
  networkProfile:
    dnsServiceIP: 192.168.0.10
    ipFamilies:
    - IPv4
    loadBalancerProfile:
      backendPoolType: NodeIPConfiguration
      managedOutboundIPs:
        count: 1
    loadBalancerSku: standard
    networkDataplane: azure
    networkPlugin: azure
    networkPluginMode: overlay
    networkPolicy: none
    outboundType: loadBalancer
    podCidr: 10.244.0.0/16
    podCidrs:
    - 10.244.0.0/16
    serviceCidr: 192.168.0.0/16
  nodeProvisioningProfile:
    mode: Manual
  nodeResourceGroup: MC_created-v0-2-0_created-v0-2-0_westus2
  oidcIssuerProfile:
    enabled: true
  operatorSpec:
    configMaps: {}
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: created-v0-2-0
        name: created-v0-2-0-aso-kubeconfig-12327b1f11
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
  securityProfile:
    workloadIdentity:
      enabled: true
  sku:
    name: Base
    tier: Free
  storageProfile:
    diskCSIDriver:
      enabled: true
    fileCSIDriver:
      enabled: true
    snapshotController:
      enabled: true
  supportPlan: KubernetesOfficial
  tags:
    sigs.k8s.io_cluster-api-provider-aks_cluster-claim: created-v0-2-0/created-v0-2-0/0f76effb1e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
  windowsProfile:
    adminUsername: azureuser
    enableCSIProxy: true
  workloadAutoScalerProfile: {}
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"912ad73b-c34b-4d77-ac90-eef4863eedf3"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/ba62f9b801","instance":"7f4882dfa9","applied":{"declared":{"/count":1,"/mode":"System","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"system","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/ba62f9b801","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"system","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/system
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-system-3f1e66eea3
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: system-bed80c11a4
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: created-v0-2-0-system
spec:
  azureName: system
  count: 1
  enableAutoScaling: false
  enableFIPS: false
  enableNodePublicIP: false
  kubeletDiskType: OS
  maxPods: 250
  mode: System
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: system
  orchestratorVersion: 1.35.2
  osDiskSizeGB: 128
  osDiskType: Managed
  osSKU: Ubuntu
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/ba62f9b801
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
  type: VirtualMachineScaleSets
  upgradeSettings:
    maxSurge: 10%
    maxUnavailable: "0"
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/user1b30
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D4s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"a6b20f6e-a3b4-4612-b369-1f1720e7b3aa"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/f042c2f197","instance":"e1d312bf56","applied":{"declared":{"/count":1,"/mode":"User","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"user","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/f042c2f197","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"user","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned","/vmSize":"Standard_D4s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0/agentPools/user1b30
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-user-with-a-name-too-long-for-the-val-30a6c7dec5
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: user1b30-d4f0525ec3
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: created-v0-2-0-user-with-a-name-too-long-for-the-value-of-any-label
spec:
  azureName: user1b30
  count: 1
  enableAutoScaling: false
  mode: User
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: user
  orchestratorVersion: 1.35.2
  osDiskType: Managed
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/f042c2f197
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: user
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
---
apiVersion: managedidentity.azure.com/v1api20230131
kind: UserAssignedIdentity
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v1api20230131","origin":"created","claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","instance":"ec75450c6e","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/0f76effb1e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: created-v0-2-0-karpenter-97aec1a034
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: created-v0-2-0-karpenter
  location: westus2
  operatorSpec: {}
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/0f76effb1e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: managedidentity.azure.com/v1api20230131
kind: FederatedIdentityCredential
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter/federatedIdentityCredentials/karpenter
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"c6473170-bd7d-44a4-9310-71d662b21402"},"writtenIn":"v1api20230131","origin":"created","applied":{"declared":{"/audiences":["api://AzureADTokenExchange"],"/issuer":"https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/6615e3fd-17aa-48da-8be0-8f4d09132dc0/","/subject":"system:serviceaccount:kube-system:karpenter-sa"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter/federatedIdentityCredentials/karpenter
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: karpenter-ca21b827c4
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  audiences:
  - api://AzureADTokenExchange
  azureName: karpenter
  issuer: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/6615e3fd-17aa-48da-8be0-8f4d09132dc0/
  operatorSpec: {}
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter
  subject: system:serviceaccount:kube-system:karpenter-sa
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  finalizers:
  - cluster.cluster.x-k8s.io
  name: created-v0-2-0
  namespace: created-v0-2-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: created-v0-2-0-wl5ew3lq.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: created-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: created-v0-2-0
