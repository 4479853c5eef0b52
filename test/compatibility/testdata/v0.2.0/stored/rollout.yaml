apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: rollout-v0-2-0-identity
  namespace: rollout-v0-2-0
spec:
  allowedNamespaces:
    list:
    - rollout-v0-2-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: rollout-v0-2-0-password
    namespace: rollout-v0-2-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:00Z"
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: rollout-v0-2-0
spec:
  controlPlaneEndpoint:
    host: rollout-v0-2-0-bpsoykz2.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:05Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:00Z"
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: rollout-v0-2-0
spec:
  changeWindow:
    duration: 2h0m0s
    notAllowedDates:
    - end: "2020-12-26"
      start: "2020-12-24"
    schedule: 0 * * * *
    timeZone: Europe/Berlin
  controlPlaneEndpoint:
    host: rollout-v0-2-0-bpsoykz2.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: rollout-v0-2-0-identity
  location: westus2
  resourceGroupName: rollout-v0-2-0
  subscriptionID: 11111111-1111-4111-8111-111111111111
  version: v1.36.1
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
  changes:
    health: Healthy
    pending:
    - description: the upgrade of the control plane to v1.36.1
      id: /upgrade/3aed7abd5c
      version: v1.36.1
    - description: the roll of pool system for osSKU
      id: system/roll/f61703394d
    - description: the replacement of pool user for spec.sku "Standard_D4s_v3"
      id: user/replace/8b24ed3d7f
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:05Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T23:22:11Z"
    message: 'the upgrade of the control plane to v1.36.1 waits, in stage all of AzureRollout
      rollout-v0-2-0, for the rollout to be resumed: run `capaks rollout resume rollout-v0-2-0
      -n rollout-v0-2-0`'
    reason: WaitingForRollout
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:05Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-31T23:22:08Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  externalManagedControlPlane: true
  identity:
    principalID: 129d98fa-6bbc-4ddd-9165-17bf76c27b30
  initialization:
    controlPlaneInitialized: true
  kubeletIdentity:
    clientID: 73c42533-e474-47cd-af63-b28a98ae6a19
    principalID: 98d59f1c-a235-470d-a4f5-10d91da830da
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_rollout-v0-2-0_rollout-v0-2-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/rollout-v0-2-0-agentpool
  nodeResourceGroupName: MC_rollout-v0-2-0_rollout-v0-2-0_westus2
  observedGeneration: 3
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/899f8dd1-53c3-42d4-8612-419f8becb2d1/
  powerState:
    code: Running
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-system
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: rollout-v0-2-0
spec:
  clusterName: rollout-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_rollout-v0-2-0_rollout-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-43784202-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: rollout-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: rollout-v0-2-0-system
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-system
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: rollout-v0-2-0-system
spec:
  mode: System
  name: system
  osSKU: AzureLinux
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_rollout-v0-2-0_rollout-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-43784202-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:11Z"
    message: 'the roll of pool system for osSKU waits, in stage all of AzureRollout
      rollout-v0-2-0, for the rollout to be resumed: run `capaks rollout resume rollout-v0-2-0
      -n rollout-v0-2-0`'
    reason: WaitingForRollout
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  latestNodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  name: system
  nodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  observedGeneration: 3
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/system
  version: v1.35.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-user
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: rollout-v0-2-0
spec:
  clusterName: rollout-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_rollout-v0-2-0_rollout-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user-64132415-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: rollout-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: rollout-v0-2-0-user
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-user
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: rollout-v0-2-0-user
spec:
  mode: User
  name: user
  osSKU: AzureLinux
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_rollout-v0-2-0_rollout-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user-64132415-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D4s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:11Z"
    message: 'the replacement of pool user for spec.sku "Standard_D4s_v3" waits, in
      stage all of AzureRollout rollout-v0-2-0, for the rollout to be resumed: run
      `capaks rollout resume rollout-v0-2-0 -n rollout-v0-2-0`'
    reason: WaitingForRollout
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  initialization:
    provisioned: true
  latestNodeImageVersion: AKSAzureLinux-gen2containerd-202612.30.0
  name: user
  nodeImageVersion: AKSAzureLinux-gen2containerd-202612.30.0
  observedGeneration: 4
  previousNodeImageVersion: AKSUbuntu-gen2containerd-202612.30.0
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/user
  version: v1.35.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-aso-kubeconfig-2dc52a9bf0
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: rollout-v0-2-0-4372731558
stringData:
  admin: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-ca
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: rollout-v0-2-0/rollout-v0-2-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: rollout-v0-2-0-7dd0ca2662
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-credential-79d6bdd5bd
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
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
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-kubeconfig
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: rollout-v0-2-0-password
  namespace: rollout-v0-2-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetwork
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"0ea746a2-26dc-4000-8390-5b6bee21d566"},"writtenIn":"v20250301","origin":"created","claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","instance":"a30f0c196b","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"rollout-v0-2-0/rollout-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_owns_0":"6c01ba004d","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0":"owned"},"defaults":{"/addressSpace/addressPrefixes":["10.0.0.0/8"]}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-7dd0ca2662
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-e5087bf898
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
spec:
  addressSpace:
    addressPrefixes:
    - 10.0.0.0/8
  azureName: rollout-v0-2-0
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: rollout-v0-2-0/rollout-v0-2-0/a52798d165
    sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 6c01ba004d
    sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"0ea746a2-26dc-4000-8390-5b6bee21d566"},"writtenIn":"v1api20200601","origin":"created","claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"rollout-v0-2-0/rollout-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-7dd0ca2662
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-8964c14e5f
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
spec:
  azureName: rollout-v0-2-0
  location: westus2
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: rollout-v0-2-0/rollout-v0-2-0/a52798d165
    sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"0ea746a2-26dc-4000-8390-5b6bee21d566"},"writtenIn":"v20250301","origin":"created","applied":{"defaults":{"/addressPrefix":"10.240.0.0/16"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-7dd0ca2662
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-444968b0bf
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
spec:
  addressPrefix: 10.240.0.0/16
  azureName: rollout-v0-2-0
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0/providers/Microsoft.Authorization/roleAssignments/9e5c211e-9888-5e1e-90c9-540dd9fc9956
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"0ea746a2-26dc-4000-8390-5b6bee21d566"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/principalId":"129d98fa-6bbc-4ddd-9165-17bf76c27b30","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0/providers/Microsoft.Authorization/roleAssignments/9e5c211e-9888-5e1e-90c9-540dd9fc9956
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-7dd0ca2662
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: 9e5c211e-9888-5e1e-90c9-540dd9fc9956-40259dfc35
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
spec:
  azureName: 9e5c211e-9888-5e1e-90c9-540dd9fc9956
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
  principalId: 129d98fa-6bbc-4ddd-9165-17bf76c27b30
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"0ea746a2-26dc-4000-8390-5b6bee21d566"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","instance":"16d8daf520","applied":{"declared":{"/kubernetesVersion":"1.35.2","/location":"westus2","/networkProfile/serviceCidr":"192.168.0.0/16","/tags/sigs.k8s.io_cluster-api-provider-aks_cluster-claim":"rollout-v0-2-0/rollout-v0-2-0/a52798d165","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"rollout-v0-2-0/rollout-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0":"owned"},"defaults":{"/dnsPrefix":"rollout-v0-2-0","/enableRBAC":true,"/identity/type":"SystemAssigned","/networkProfile/dnsServiceIP":"192.168.0.10","/networkProfile/loadBalancerProfile/managedOutboundIPs/count":1,"/networkProfile/loadBalancerSku":"standard","/networkProfile/networkPlugin":"azure","/networkProfile/outboundType":"loadBalancer","/nodeResourceGroup":"MC_rollout-v0-2-0_rollout-v0-2-0_westus2","/sku/name":"Base","/sku/tier":"Free"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-7dd0ca2662
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: rollout-v0-2-0-4372731558
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
spec:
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
      sigs.k8s.io_cluster-api-provider-aks_claim: rollout-v0-2-0/rollout-v0-2-0/90ac036fe2
      sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
      sigs.k8s.io_cluster-api-provider-aks_pool: system
      sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
    type: VirtualMachineScaleSets
    vmSize: Standard_D2s_v3
    vnetSubnetReference:
      armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
  azureName: rollout-v0-2-0
  dnsPrefix: rollout-v0-2-0
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.35.2
  location: westus2
  networkProfile:
    dnsServiceIP: 192.168.0.10
    loadBalancerProfile:
      managedOutboundIPs:
        count: 1
    loadBalancerSku: standard
    networkPlugin: azure
    outboundType: loadBalancer
    serviceCidr: 192.168.0.0/16
  nodeResourceGroup: MC_rollout-v0-2-0_rollout-v0-2-0_westus2
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: rollout-v0-2-0
        name: rollout-v0-2-0-aso-kubeconfig-2dc52a9bf0
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0
  sku:
    name: Base
    tier: Free
  tags:
    sigs.k8s.io_cluster-api-provider-aks_cluster-claim: rollout-v0-2-0/rollout-v0-2-0/a52798d165
    sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"a831d17a-0a10-4e59-bd01-038a074649f8"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"rollout-v0-2-0/rollout-v0-2-0/90ac036fe2","instance":"e6aea3d945","applied":{"declared":{"/count":1,"/mode":"System","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"system","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"rollout-v0-2-0/rollout-v0-2-0/90ac036fe2","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"rollout-v0-2-0/rollout-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"system","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/system
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-system-597b354a8d
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: system-5d2cddd3ea
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: rollout-v0-2-0-system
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
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: rollout-v0-2-0/rollout-v0-2-0/90ac036fe2
    sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
  type: VirtualMachineScaleSets
  upgradeSettings:
    maxSurge: 10%
    maxUnavailable: "0"
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/user
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"rollout-v0-2-0","uid":"00cfc6fd-ef8f-45ad-b667-28f49d96eceb"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"rollout-v0-2-0/rollout-v0-2-0/fbedeff19a","instance":"e6aea3d945","applied":{"declared":{"/count":1,"/mode":"User","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"user","/orchestratorVersion":"1.35.2","/osSKU":"AzureLinux","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"rollout-v0-2-0/rollout-v0-2-0/fbedeff19a","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"rollout-v0-2-0/rollout-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"user","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0"}}}'
    serviceoperator.azure.com/credential-from: rollout-v0-2-0-credential-79d6bdd5bd
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0/agentPools/user
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: rollout-v0-2-0-user-a2a9aa3dbe
    cluster.x-k8s.io/cluster-name: rollout-v0-2-0
  name: user-4ab4fe91f0
  namespace: rollout-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: rollout-v0-2-0-user
spec:
  azureName: user
  count: 1
  enableAutoScaling: false
  enableFIPS: false
  enableNodePublicIP: false
  kubeletDiskType: OS
  maxPods: 30
  mode: User
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: user
  operatorSpec: {}
  orchestratorVersion: 1.35.2
  osDiskSizeGB: 128
  osDiskType: Managed
  osSKU: AzureLinux
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.ContainerService/managedClusters/rollout-v0-2-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: rollout-v0-2-0/rollout-v0-2-0/fbedeff19a
    sigs.k8s.io_cluster-api-provider-aks_owner: rollout-v0-2-0/rollout-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: user
    sigs.k8s.io_cluster-api-provider-azure_cluster_rollout-v0-2-0: owned
  type: VirtualMachineScaleSets
  upgradeSettings:
    maxSurge: 10%
    maxUnavailable: "0"
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/rollout-v0-2-0/providers/Microsoft.Network/virtualNetworks/rollout-v0-2-0/subnets/rollout-v0-2-0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureRollout
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/approved: rollout-v0-2-0//upgrade/3aed7abd5c
      rollout-v0-2-0/system/roll/f61703394d rollout-v0-2-0/user/replace/8b24ed3d7f
    aks.infrastructure.cluster.x-k8s.io/members: rollout-v0-2-0/all
    aks.infrastructure.cluster.x-k8s.io/progress: '{"clustersGzip":"H4sIAAAAAAAA/1zOsU7DMBSF4Z3HOLON7es0KX4HJphAHW5zbxuESSrbQaqqvjuKEAv7+Y7+G8qS87I2++0tWY90Q1Wdkd7h1su5sKiLrDLwUXYjDOq1Nv1yG3OnPgw+xqdOYLBWLa7oJfOobn+kTiXKcMLBIHNtzyy6vf7O/umDwTjxfFZBamVVg0k5t+n68jGPigTy1NtANoZXiokoBf8Y+y7Qrh/2b1vWwp9/+n5/+AkAAP//pRZlxNgAAAA=","editedAt":"2026-12-31T23:22:11.763410198Z"}'
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: rollout-v0-2-0
  namespace: rollout-v0-2-0
spec:
  paused: true
  stages:
  - approval: Manual
    maxConcurrent: 50%
    name: all
    selector: {}
    soak: 1s
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:22:11Z"
    message: no further cluster begins while AzureRollout rollout-v0-2-0 has spec.paused
      set
    reason: RolloutPaused
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: Selected
    status: "True"
    type: ClustersSelected
  - lastTransitionTime: "2026-12-31T23:22:00Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  observedGeneration: 2
  stages:
  - clusters:
    - changes:
      - description: the upgrade of the control plane to v1.36.1
        id: /upgrade/3aed7abd5c
        version: v1.36.1
      - description: the roll of pool system for osSKU
        id: system/roll/f61703394d
      - description: the replacement of pool user for spec.sku "Standard_D4s_v3"
        id: user/replace/8b24ed3d7f
      name: rollout-v0-2-0
      state: Waiting
      waitingFor: 'the rollout to be resumed: run `capaks rollout resume rollout-v0-2-0
        -n rollout-v0-2-0`'
    name: all
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/bypass-until: "2020-01-01T00:00:00Z"
  finalizers:
  - cluster.cluster.x-k8s.io
  name: rollout-v0-2-0
  namespace: rollout-v0-2-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: rollout-v0-2-0-bpsoykz2.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: rollout-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: rollout-v0-2-0
