apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: created-v0-1-0-identity
  namespace: created-v0-1-0
spec:
  allowedNamespaces:
    list:
    - created-v0-1-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: created-v0-1-0-password
    namespace: created-v0-1-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:58:53Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:58:53Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedCluster
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-1-0
spec:
  controlPlaneEndpoint:
    host: created-v0-1-0-xwsfyuei.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:58:53Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:01Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  initialization:
    provisioned: true
  ready: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-1-0
spec:
  controlPlaneEndpoint:
    host: created-v0-1-0-xwsfyuei.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: created-v0-1-0-identity
  karpenter: {}
  location: westus2
  networkPluginMode: overlay
  resourceGroupName: created-v0-1-0
  subscriptionID: 11111111-1111-4111-8111-111111111111
  version: v1.33.2
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:01Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-25T16:58:55Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:09Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T16:59:01Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-25T16:59:08Z"
    message: ""
    reason: Ready
    status: "True"
    type: RolesAssigned
  externalManagedControlPlane: true
  identity:
    principalID: b8eeef44-22d7-4afd-ac22-2c4f15b2509f
  initialization:
    controlPlaneInitialized: true
  karpenter:
    bootstrapTokenExpiration: "2027-01-08T16:59:01Z"
    helmValuesConfigMap: kube-system/karpenter-helm-values
    identity:
      clientID: de0d6a7f-d1ad-4c2a-8757-be2224fc0743
      principalID: 4682e73d-ef38-4ddb-815d-f42cc44f466b
      resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter
    settingsSecret: kube-system/karpenter-settings
  kubeletIdentity:
    clientID: 492e2897-0cae-44cc-85ca-664ebc6c0a33
    principalID: 33a868c7-94f6-46d3-8ad2-bc04fb481372
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-agentpool
  nodeResourceGroupName: MC_created-v0-1-0_created-v0-1-0_westus2
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/4e101b7d-7282-4986-937b-3396259595cb/
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0
  version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-system
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-1-0
spec:
  clusterName: created-v0-1-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691151-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: created-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: created-v0-1-0-system
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-system
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: created-v0-1-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691151-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:58:55Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:03Z"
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
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/system
  version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-user
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: created-v0-1-0
spec:
  clusterName: created-v0-1-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-60691153-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: created-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: created-v0-1-0-user-with-a-name-too-long-for-the-value-of-any-label
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-user-with-a-name-too-long-for-the-value-of-any-label
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: created-v0-1-0-user
spec:
  mode: User
  name: user
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user1b30-60691153-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D4s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:58:55Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:03Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T16:59:12Z"
    message: ""
    reason: NotReplacing
    status: "False"
    type: Replacing
  initialization:
    provisioned: true
  name: user1b30
  nodeImageVersion: AKSUbuntu-gen2containerd-202609.03.1
  provisioningState: Succeeded
  ready: true
  replicas: 1
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/user1b30
  version: v1.33.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-aso-kubeconfig-2c75b6be5e
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: created-v0-1-0-6002de495d
stringData:
  admin: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-ca
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: created-v0-1-0/created-v0-1-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: created-v0-1-0-c987277a84
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-credential-2df6ba7fd1
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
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
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-karpenter
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
stringData:
  record: '{"spec":{"namespace":"kube-system","serviceAccountName":"karpenter-sa","vmMemoryOverheadPercent":"0.075","provisionMode":"aksscriptless"},"spareSSHKey":"ssh-rsa
    AAAAB3NzaC1yc2EAAAADAQABAAABgQD52bzfmD8UIi4zVy9YCS0HiX6qmBtL8RLeSrahxMyD7Syi4i1yDijh2ucHu1+O9w3Dhys2h0GZWr4lfI4DlhUme5BEMJk0jMZvPu7mvqWQ6m15WfqQygHs4Gk7jJEDn71n++cEZw7raqBIfDIZcvGyVahhlZZ81ZF0ubZOPt3xjxlToK5s3+/VX1y7g94/mZkPcmPE4fwXuU2yMSdPtNQqz6bZ3/9VcQBDOfeVoLSQmYYh7YzMwc2U3U68mcVcHzYlgqgfsYazUT/xEBxpMDEUvYPpG2kUCgnt+SEbErDchVd0wtwY1WDVdpUgkFKxhBikKe2DxNEivGWLyjlABNN5v6m4aMtru6WPj6qjLGZA2oAY039LwWoM+dTWmBT0MRh9jOe6rkpp0Vo7k9EgDaFZ3gqySSq7XpMHycLAE5bWUrfZXhbpSFfrz+D0hke/00fVgSnhTm+qL6hZMxm58A+IDTk5MfS6mKs6aJkz/sWlm6/xpb8r7y4r8JTCuY0ChTs="}'
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-kubeconfig
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: created-v0-1-0-password
  namespace: created-v0-1-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetwork
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-62013415e2
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  addressSpace:
    addressPrefixes:
    - 10.224.0.0/12
  azureName: created-v0-1-0
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_owns_0: 76acaf4f52
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-178eef6bdb
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: created-v0-1-0
  location: westus2
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
---
apiVersion: network.azure.com/v20250301
kind: VirtualNetworksSubnet
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/subnets/created-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/subnets/created-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-d71faf809b
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  addressPrefix: 10.224.0.0/16
  azureName: created-v0-1-0
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/providers/Microsoft.Authorization/roleAssignments/06f77295-35f7-59c2-8fb6-2535721f2a5e
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/providers/Microsoft.Authorization/roleAssignments/06f77295-35f7-59c2-8fb6-2535721f2a5e
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: 06f77295-35f7-59c2-8fb6-2535721f2a5e-31931adbfb
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: 06f77295-35f7-59c2-8fb6-2535721f2a5e
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0
  principalId: 4682e73d-ef38-4ddb-815d-f42cc44f466b
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/171bacab-e6e1-5808-9703-eb479597b7df
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/171bacab-e6e1-5808-9703-eb479597b7df
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: 171bacab-e6e1-5808-9703-eb479597b7df-d4b31db030
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: 171bacab-e6e1-5808-9703-eb479597b7df
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2
  principalId: 4682e73d-ef38-4ddb-815d-f42cc44f466b
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/9980e02c-c2be-4d73-94e8-173b1dc7cf3c
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/9bc37b69-f3ab-5632-b217-500006706dd6
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/9bc37b69-f3ab-5632-b217-500006706dd6
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: 9bc37b69-f3ab-5632-b217-500006706dd6-ec223cf124
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: 9bc37b69-f3ab-5632-b217-500006706dd6
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2
  principalId: 4682e73d-ef38-4ddb-815d-f42cc44f466b
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/f1a07417-d97a-45cb-824c-7a7467783830
---
apiVersion: authorization.azure.com/v20220401
kind: RoleAssignment
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/b6f43540-0df8-59ab-9bb1-a07114137eb2
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2/providers/Microsoft.Authorization/roleAssignments/b6f43540-0df8-59ab-9bb1-a07114137eb2
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: b6f43540-0df8-59ab-9bb1-a07114137eb2-8604d1b83c
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: b6f43540-0df8-59ab-9bb1-a07114137eb2
  description: For Karpenter
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/MC_created-v0-1-0_created-v0-1-0_westus2
  principalId: 4682e73d-ef38-4ddb-815d-f42cc44f466b
  principalType: ServicePrincipal
  roleDefinitionReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/providers/Microsoft.Authorization/roleDefinitions/4d97b98b-1d4f-4787-a291-c67834d212e7
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created","permanent":true,"declared":["/apiServerAccessProfile/authorizedIPRanges","/securityProfile/workloadIdentity/enabled"],"removed":{"/apiServerAccessProfile/authorizedIPRanges":[]}}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-6002de495d
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  apiServerAccessProfile: {}
  azureName: created-v0-1-0
  dnsPrefix: created-v0-1-0
  enableRBAC: true
  identity:
    type: SystemAssigned
  kubernetesVersion: 1.33.2
  location: westus2
  networkProfile:
    dnsServiceIP: 192.168.0.10
    loadBalancerProfile:
      managedOutboundIPs:
        count: 1
    loadBalancerSku: standard
    networkPlugin: azure
    networkPluginMode: overlay
    outboundType: loadBalancer
    serviceCidr: 192.168.0.0/16
  nodeResourceGroup: MC_created-v0-1-0_created-v0-1-0_westus2
  oidcIssuerProfile:
    enabled: true
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: created-v0-1-0
        name: created-v0-1-0-aso-kubeconfig-2c75b6be5e
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0
  securityProfile:
    workloadIdentity:
      enabled: true
  sku:
    name: Base
    tier: Free
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created","permanent":true}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/system
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-system-0abecb289f
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: system-16394af7a0
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: created-v0-1-0-system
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
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D2s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/subnets/created-v0-1-0
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/user1b30
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D4s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created","permanent":true}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0/agentPools/user1b30
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-user-with-a-name-too-long-for-the-val-2701d09d52
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: user1b30-cf5b9f43d9
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: created-v0-1-0-user-with-a-name-too-long-for-the-value-of-any-label
spec:
  azureName: user1b30
  count: 1
  enableAutoScaling: false
  mode: User
  nodeLabels:
    aks.infrastructure.cluster.x-k8s.io/pool: user
  orchestratorVersion: 1.33.2
  osDiskType: Managed
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ContainerService/managedClusters/created-v0-1-0
  scaleDownMode: Delete
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_pool: user
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
  type: VirtualMachineScaleSets
  vmSize: Standard_D4s_v3
  vnetSubnetReference:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.Network/virtualNetworks/created-v0-1-0/subnets/created-v0-1-0
---
apiVersion: managedidentity.azure.com/v1api20230131
kind: UserAssignedIdentity
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: manage
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: created-v0-1-0-karpenter-2cbc64584c
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  azureName: created-v0-1-0-karpenter
  location: westus2
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: created-v0-1-0/created-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_created-v0-1-0: owned
---
apiVersion: managedidentity.azure.com/v1api20230131
kind: FederatedIdentityCredential
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter/federatedIdentityCredentials/karpenter
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"created"}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: created-v0-1-0-credential-2df6ba7fd1
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter/federatedIdentityCredentials/karpenter
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: created-v0-1-0-c987277a84
    cluster.x-k8s.io/cluster-name: created-v0-1-0
  name: karpenter-8d63d45ee9
  namespace: created-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: created-v0-1-0
spec:
  audiences:
  - api://AzureADTokenExchange
  azureName: karpenter
  issuer: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/4e101b7d-7282-4986-937b-3396259595cb/
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/created-v0-1-0/providers/Microsoft.ManagedIdentity/userAssignedIdentities/created-v0-1-0-karpenter
  subject: system:serviceaccount:kube-system:karpenter-sa
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  finalizers:
  - cluster.cluster.x-k8s.io
  name: created-v0-1-0
  namespace: created-v0-1-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: created-v0-1-0-xwsfyuei.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: created-v0-1-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: created-v0-1-0
