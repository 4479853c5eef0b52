apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: adopted-v0-2-0-identity
  namespace: adopted-v0-2-0
spec:
  allowedNamespaces:
    list:
    - adopted-v0-2-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: adopted-v0-2-0-password
    namespace: adopted-v0-2-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:23Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:23Z"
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
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-2-0
spec:
  controlPlaneEndpoint:
    host: by-hand-2fk77rud.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:24Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:23Z"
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
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-2-0
spec:
  controlPlaneEndpoint:
    host: by-hand-2fk77rud.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: adopted-v0-2-0-identity
  location: westus2
  management:
    mode: Adopt
  resourceGroupName: adopted-v0-2-0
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
  - lastTransitionTime: "2026-12-31T23:21:24Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-31T23:21:24Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:23Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-12-31T23:21:23Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  externalManagedControlPlane: true
  identity:
    principalID: 8fa809e8-03b2-46ba-b93f-0774cf468316
  initialization:
    controlPlaneInitialized: true
  kubeletIdentity:
    clientID: ad040a88-7834-498e-b8f1-4db5f659f924
    principalID: 7f3da4df-fe65-4550-9c18-421e0084d5fb
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_adopted-v0-2-0_adopted-v0-2-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/adopted-v0-2-0-agentpool
  nodeResourceGroupName: MC_adopted-v0-2-0_adopted-v0-2-0_westus2
  observedGeneration: 2
  oidcIssuerProfile:
    issuerURL: https://westus2.oic.prod-aks.azure.com/22222222-2222-4222-8222-222222222222/8657fb21-7c32-442d-8d6d-5e35a4f535d1/
  powerState:
    code: Running
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0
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
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-system
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-2-0
spec:
  clusterName: adopted-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_adopted-v0-2-0_adopted-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-30979142-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: adopted-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: adopted-v0-2-0-system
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
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-system
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: adopted-v0-2-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_adopted-v0-2-0_adopted-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-30979142-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-31T23:21:26Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-31T23:21:23Z"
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
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0/agentPools/system
  version: v1.35.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-aso-kubeconfig-5f27742cd6
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: adopted-v0-2-0-5a24c3cfec
stringData:
  admin: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-ca
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-2-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: adopted-v0-2-0/adopted-v0-2-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: adopted-v0-2-0-e27f8bf2bb
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-credential-42ad6e5d59
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-2-0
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
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-kubeconfig
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-2-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: adopted-v0-2-0-password
  namespace: adopted-v0-2-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"adopted-v0-2-0","uid":"fec42fd1-b257-4b4c-b2be-2c41f51aaf36"},"writtenIn":"v20260501","origin":"adopted","permanent":true,"claim":"adopted-v0-2-0/adopted-v0-2-0/15270cbb9b/adopted","instance":"c080577789","applied":{"declared":{"/kubernetesVersion":"1.35.2","/location":"westus2","/networkProfile":{},"/tags/sigs.k8s.io_cluster-api-provider-aks_cluster-claim":"adopted-v0-2-0/adopted-v0-2-0/15270cbb9b/adopted","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"adopted-v0-2-0/adopted-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-2-0":"owned"}}}'
    serviceoperator.azure.com/credential-from: adopted-v0-2-0-credential-42ad6e5d59
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: adopted-v0-2-0-e27f8bf2bb
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: adopted-v0-2-0-5a24c3cfec
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-2-0
spec:
  addonProfiles:
    azurepolicy:
      enabled: true
  autoUpgradeProfile:
    nodeOSUpgradeChannel: NodeImage
  azureName: adopted-v0-2-0
  bootstrapProfile:
    artifactSource: Direct
  dnsPrefix: by-hand
  enableRBAC: true
  hostedSystemProfile:
    enabled: false
  identity:
    type: SystemAssigned
  kind: Base
  kubernetesVersion: 1.35.2
  location: westus2
  metricsProfile:
    costAnalysis:
      enabled: false
  networkProfile:
    dnsServiceIP: 10.0.0.10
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
    serviceCidr: 10.0.0.0/16
    serviceCidrs:
    - 10.0.0.0/16
  nodeProvisioningProfile:
    mode: Manual
  nodeResourceGroup: MC_adopted-v0-2-0_adopted-v0-2-0_westus2
  oidcIssuerProfile:
    enabled: true
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: adopted-v0-2-0
        name: adopted-v0-2-0-aso-kubeconfig-5f27742cd6
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0
  securityProfile: {}
  sku:
    name: Base
    tier: Standard
  storageProfile:
    diskCSIDriver:
      enabled: true
    fileCSIDriver:
      enabled: true
    snapshotController:
      enabled: true
  supportPlan: KubernetesOfficial
  tags:
    costCenter: "42"
    sigs.k8s.io_cluster-api-provider-aks_cluster-claim: adopted-v0-2-0/adopted-v0-2-0/15270cbb9b/adopted
    sigs.k8s.io_cluster-api-provider-aks_owner: adopted-v0-2-0/adopted-v0-2-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-2-0: owned
  workloadAutoScalerProfile: {}
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"version":2,"owner":{"namespace":"adopted-v0-2-0","uid":"94081ba6-b0da-4131-a9d8-ac5dad4af996"},"writtenIn":"v20260501","origin":"adopted","permanent":true,"claim":"adopted-v0-2-0/adopted-v0-2-0/545f60bdf3/adopted","instance":"7f4882dfa9","applied":{"declared":{"/count":1,"/mode":"System","/orchestratorVersion":"1.35.2","/tags/sigs.k8s.io_cluster-api-provider-aks_claim":"adopted-v0-2-0/adopted-v0-2-0/545f60bdf3/adopted","/tags/sigs.k8s.io_cluster-api-provider-aks_owner":"adopted-v0-2-0/adopted-v0-2-0","/tags/sigs.k8s.io_cluster-api-provider-aks_pool":"system","/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-2-0":"owned","/vmSize":"Standard_D2s_v3"}}}'
    serviceoperator.azure.com/credential-from: adopted-v0-2-0-credential-42ad6e5d59
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0/agentPools/system
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: adopted-v0-2-0-system-3e0a5a7e98
    cluster.x-k8s.io/cluster-name: adopted-v0-2-0
  name: system-1b792c5ecf
  namespace: adopted-v0-2-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: adopted-v0-2-0-system
spec:
  azureName: system
  count: 1
  enableFIPS: false
  enableNodePublicIP: false
  kubeletDiskType: OS
  maxPods: 250
  mode: System
  nodeLabels:
    made: by-hand
  orchestratorVersion: 1.35.2
  osDiskSizeGB: 128
  osDiskType: Managed
  osSKU: Ubuntu
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-2-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-2-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_claim: adopted-v0-2-0/adopted-v0-2-0/545f60bdf3/adopted
    sigs.k8s.io_cluster-api-provider-aks_owner: adopted-v0-2-0/adopted-v0-2-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-2-0: owned
  type: VirtualMachineScaleSets
  upgradeSettings:
    maxSurge: 10%
    maxUnavailable: "0"
  vmSize: Standard_D2s_v3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  finalizers:
  - cluster.cluster.x-k8s.io
  name: adopted-v0-2-0
  namespace: adopted-v0-2-0
spec:
  controlPlaneEndpoint:
    host: by-hand-2fk77rud.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: adopted-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: adopted-v0-2-0
