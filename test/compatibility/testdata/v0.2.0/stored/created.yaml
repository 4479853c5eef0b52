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
  - lastTransitionTime: "2026-12-31T23:20:57Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:20:57Z"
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
    host: created-v0-2-0-3w3noobs.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:03Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:20:57Z"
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
    host: created-v0-2-0-3w3noobs.hcp.westus2.azmk8s.io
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
  - lastTransitionTime: "2026-12-31T23:21:02Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T23:21:10Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:02Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-31T23:21:09Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  - lastTransitionTime: "2026-12-31T23:20:57Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  externalManagedControlPlane: true
  identity:
    principalID: fc8b3905-3092-4cac-833a-97a510b8b97a
  initialization:
    controlPlaneInitialized: true
  karpenter:
    bootstrapTokenExpiration: "2027-01-14T23:21:02Z"
    helmValuesConfigMap: kube-system/karpenter-helm-values
    identity:
      clientID: 3b35dcd7-f32e-400f-abf8-299ecc9d5687
      principalID: cb3bde30-5b00-4025-aa1d-035579955500
      resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter
    settingsSecret: kube-system/karpenter-settings
  kubeletIdentity:
    clientID: a2f1f2ff-6a9f-40ec-8849-b1c2bd9936e0
    principalID: 6bb2c1c6-18f8-4c7b-b8f9-6f652f4891e5
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-agentpool
  nodeResourceGroupName: MC_created-v0-2-0_created-v0-2-0_westus2
  observedGeneration: 3
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/ac13f389-cf34-4b38-a990-1d02e02e5507/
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
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-99970402-vmss/virtualMachines/0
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
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-99970402-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:03Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:20:57Z"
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
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-47750044-vmss/virtualMachines/0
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
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-47750044-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D4s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:04Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:12Z"
    message: ""
    reason: NotReplacing
    status: "False"
    type: Replacing
  - lastTransitionTime: "2026-12-31T23:20:57Z"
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
    AAAAB3NzaC1yc2EAAAADAQABAAABgQC+O418EJn2joxyx4CP0BLrVHTLFCIz7TNJZ7fa9pS/jFCcySe0/3/cidxCNwdxT9D1azccdFCfkpfj3P+np9poXn85cCFsIvF70hw3QffQw64TOVNEGfPyUimQeIAPFjMmQO+1aASdYzwsGwP25toIxxMQg6y4ZSJq7si1HrloQjSIbyQPvOu86OSEcl6V6mZHIqErWiyTiAM9Vh1kKoZPYkQ4T5XH1CMi87ExdXqWDvC46Fx/b7ANf+PpjvcgWf29TcFuAVardPbIZkqpR5W+G+Cd4Oti9gt6d8tO14auJxS5iMeLqS39rrXMAdvj8w2fynPXsn8cy8DclccIZDeh5s8nEAkg1u3jy1ZFRnhBhrcYaBTLX+WGP5J+zIHDtj56Fm/2nLqlOg/V7RJJrkZ7JZM5w044ZeJSUU7AW+OTrBUUeJOAy1lEv/JA0hnxqKgUvyQiR73EuUXbjed/K4aii6344F49NBOZchclM4tR9CWbttAV/gORCotvy8op+AE="}'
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
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20250301","origin":"created","claim":"created-v0-2-0/created-v0-2-0/788639f41e","instance":"8e862492a8","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/788639f41e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_owns_0":"022e2a3125","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"},"defaults":{"/addressSpace/addressPrefixes":["10.224.0.0/12"]}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/788639f41e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 022e2a3125
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v1api20200601","origin":"created","claim":"created-v0-2-0/created-v0-2-0/788639f41e","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/788639f41e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/788639f41e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20250301","origin":"created","applied":{"defaults":{"/addressPrefix":"10.224.0.0/16"}}}'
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
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/14f18c33-0b72-5a47-9175-dcef3f5d07e4
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"cb3bde30-5b00-4025-aa1d-035579955500","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/9980e02c-c2be-4d73-94e8-173b1dc7cf3c"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/14f18c33-0b72-5a47-9175-dcef3f5d07e4
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 14f18c33-0b72-5a47-9175-dcef3f5d07e4-a36920ca79
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 14f18c33-0b72-5a47-9175-dcef3f5d07e4
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: cb3bde30-5b00-4025-aa1d-035579955500
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/9980e02c-c2be-4d73-94e8-173b1dc7cf3c
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/31767353-74ec-5a35-9081-c91b2526a3f4
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"cb3bde30-5b00-4025-aa1d-035579955500","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/31767353-74ec-5a35-9081-c91b2526a3f4
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 31767353-74ec-5a35-9081-c91b2526a3f4-2d733b34fb
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 31767353-74ec-5a35-9081-c91b2526a3f4
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: cb3bde30-5b00-4025-aa1d-035579955500
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/616d67f0-6dbe-58b3-81ae-acd79349e164
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"cb3bde30-5b00-4025-aa1d-035579955500","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/f1a07417-d97a-45cb-824c-7a7467783830"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2/providers/Microsoft.Authorization/roleAssignments/616d67f0-6dbe-58b3-81ae-acd79349e164
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: 616d67f0-6dbe-58b3-81ae-acd79349e164-7370db40b6
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: 616d67f0-6dbe-58b3-81ae-acd79349e164
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-2-0_created-v0-2-0_westus2
  principalId: cb3bde30-5b00-4025-aa1d-035579955500
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/f1a07417-d97a-45cb-824c-7a7467783830
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/f6e957eb-5722-58aa-a453-b0c8d57224a4
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/principalId":"fc8b3905-3092-4cac-833a-97a510b8b97a","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/f6e957eb-5722-58aa-a453-b0c8d57224a4
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: f6e957eb-5722-58aa-a453-b0c8d57224a4-0d8e2015a0
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: f6e957eb-5722-58aa-a453-b0c8d57224a4
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0
  principalId: fc8b3905-3092-4cac-833a-97a510b8b97a
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/ff6e2a41-df6c-5f6a-be88-a308d4bb242f
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20220401","origin":"created","applied":{"declared":{"/description":"For
      Karpenter","/principalId":"cb3bde30-5b00-4025-aa1d-035579955500","/principalType":"ServicePrincipal","/roleDefinitionReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7"}}}'
    serviceoperator.azure.com/credential-from: created-v0-2-0-credential-0cc016381d
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/providers/Microsoft.Authorization/roleAssignments/ff6e2a41-df6c-5f6a-be88-a308d4bb242f
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-2-0-019fa6e736
    cluster.x-k8s.io/cluster-name: created-v0-2-0
  name: ff6e2a41-df6c-5f6a-be88-a308d4bb242f-ff4df242e3
  namespace: created-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-2-0
spec:
  azureName: ff6e2a41-df6c-5f6a-be88-a308d4bb242f
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0
  principalId: cb3bde30-5b00-4025-aa1d-035579955500
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ContainerService/managedClusters/created-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/788639f41e","instance":"b424675582","applied":{"declared":{"/kubernetesVersion":"1.35.2","/location":"westus2","/networkProfile/networkPlugin":"azure","/networkProfile/networkPluginMode":"overlay","/networkProfile/serviceCidr":"192.168.0.0/16","/oidcIssuerProfile/enabled":true,"/securityProfile/workloadIdentity/enabled":true,"/tags/sigs.k8s.io_cluster-api-provider-aks_cluster-claim":"created-v0-2-0/created-v0-2-0/788639f41e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"},"defaults":{"/dnsPrefix":"created-v0-2-0","/enableRBAC":true,"/identity/type":"SystemAssigned","/networkProfile/dnsServiceIP":"192.168.0.10","/networkProfile/loadBalancerProfile/managedOutboundIPs/count":1,"/networkProfile/loadBalancerSku":"standard","/networkProfile/outboundType":"loadBalancer","/nodeResourceGroup":"MC_created-v0-2-0_created-v0-2-0_westus2","/sku/name":"Base","/sku/tier":"Free"}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_cluster-claim: created-v0-2-0/created-v0-2-0/788639f41e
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
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"14ae6889-2ae8-4bb6-9900-c3ffb457359c"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/60062bd33b","instance":"7f4882dfa9","applied":{"declared":{"/count":1,"/mode":"System","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"system","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/60062bd33b","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"system","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0"}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/60062bd33b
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
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"ffb969f8-e656-433f-b885-3342073f4eb1"},"writtenIn":"v20260501","origin":"created","permanent":true,"claim":"created-v0-2-0/created-v0-2-0/1ee23e5537","instance":"e1d312bf56","applied":{"declared":{"/count":1,"/mode":"User","/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool":"user","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/1ee23e5537","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"user","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned","/vmSize":"Standard_D4s_v3"},"defaults":{"/enableAutoScaling":false,"/osDiskType":"Managed","/osType":"Linux","/scaleDownMode":"Delete","/type":"VirtualMachineScaleSets","/vnetSubnetReference/armId":"/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.Network/virtualNetworks/created-v0-2-0/subnets/created-v0-2-0"}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/1ee23e5537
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
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v1api20230131","origin":"created","claim":"created-v0-2-0/created-v0-2-0/788639f41e","instance":"5e38d9cd0a","applied":{"declared":{"/location":"westus2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"created-v0-2-0/created-v0-2-0/788639f41e","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"created-v0-2-0/created-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0":"owned"}}}'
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
    sigs.k8s.io_cluster-api-provider-aks_claim: created-v0-2-0/created-v0-2-0/788639f41e
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-2-0/created-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-2-0: owned
---
apiVersion: managedidentity.azure.com/v1api20230131
kind: FederatedIdentityCredential
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-2-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-2-0-karpenter/federatedIdentityCredentials/karpenter
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"created-v0-2-0","uid":"9ed295cc-ea42-490c-9dd7-455ec93676ce"},"writtenIn":"v1api20230131","origin":"created","applied":{"declared":{"/audiences":["api://AzureADTokenExchange"],"/issuer":"https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/ac13f389-cf34-4b38-a990-1d02e02e5507/","/subject":"system:serviceaccount:kube-system:karpenter-sa"}}}'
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
  issuer: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/ac13f389-cf34-4b38-a990-1d02e02e5507/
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
    host: created-v0-2-0-3w3noobs.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: created-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: created-v0-2-0
