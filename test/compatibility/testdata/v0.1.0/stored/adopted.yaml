apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  name: adopted-v0-1-0-identity
  namespace: adopted-v0-1-0
spec:
  allowedNamespaces:
    list:
    - adopted-v0-1-0
  clientID: 33333333-3333-4333-8333-333333333333
  clientSecret:
    name: adopted-v0-1-0-password
    namespace: adopted-v0-1-0
  tenantID: 22222222-2222-4222-8222-222222222222
  type: ServicePrincipal
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:22Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:22Z"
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
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-1-0
spec:
  controlPlaneEndpoint:
    host: by-hand-4ycnfosu.hcp.westus2.azmk8s.io
    port: 443
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:22Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:25Z"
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
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-1-0
spec:
  controlPlaneEndpoint:
    host: by-hand-4ycnfosu.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: adopted-v0-1-0-identity
  location: westus2
  management:
    mode: Adopt
  resourceGroupName: adopted-v0-1-0
  subscriptionID: 11111111-1111-4111-8111-111111111111
  version: v1.33.2
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:24Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-12-25T16:59:22Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:24Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-12-25T16:59:24Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  externalManagedControlPlane: true
  identity:
    principalID: 8aae9a05-b205-4eda-8393-ac86ebfdbdf3
  initialization:
    controlPlaneInitialized: true
  kubeletIdentity:
    clientID: 0a3c1d39-e570-4bde-a998-78fae4b150c1
    principalID: 8b5b00dd-e57d-4178-89d1-8e6b2af00a3a
    resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourcegroups/MC_adopted-v0-1-0_adopted-v0-1-0_westus2/providers/Microsoft.ManagedIdentity/userAssignedIdentities/adopted-v0-1-0-agentpool
  nodeResourceGroupName: MC_adopted-v0-1-0_adopted-v0-1-0_westus2
  ready: true
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0
  version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-system
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: adopted-v0-1-0
spec:
  clusterName: adopted-v0-1-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_adopted-v0-1-0_adopted-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691154-vmss/virtualMachines/0
  replicas: 1
  template:
    spec:
      bootstrap:
        dataSecretName: ""
      clusterName: adopted-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 1
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: adopted-v0-1-0-system
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-system
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: adopted-v0-1-0-system
spec:
  mode: System
  name: system
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_adopted-v0-1-0_adopted-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691154-vmss/virtualMachines/0
  sku: Standard_D2s_v3
status:
  conditions:
  - lastTransitionTime: "2026-12-25T16:59:23Z"
    message: ""
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-12-25T16:59:27Z"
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
  resourceID: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0/agentPools/system
  version: v1.33.2
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-aso-kubeconfig-3f53b0b2a1
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: containerservice.azure.com/v20260501storage
    kind: ManagedCluster
    name: adopted-v0-1-0-ddc6febb56
stringData:
  admin: withheld
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-ca
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-1-0
stringData:
  tls.crt: withheld
  tls.key: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/identity: adopted-v0-1-0/adopted-v0-1-0-identity
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/credential-of: adopted-v0-1-0-8370151589
    aks.infrastructure.cluster.x-k8s.io/managed: "true"
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-credential-8457baf4b2
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-1-0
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
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-kubeconfig
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-1-0
stringData:
  value: withheld
type: cluster.x-k8s.io/secret
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    clusterctl.cluster.x-k8s.io/move: ""
  name: adopted-v0-1-0-password
  namespace: adopted-v0-1-0
stringData:
  clientSecret: simulated-client-secret
type: Opaque
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"adopted","permanent":true,"baseline":{"/addonProfiles/azurepolicy/enabled":true,"/autoUpgradeProfile/nodeOSUpgradeChannel":"NodeImage","/bootstrapProfile/artifactSource":"Direct","/dnsPrefix":"by-hand","/enableRBAC":true,"/hostedSystemProfile/enabled":false,"/identity/type":"SystemAssigned","/kind":"Base","/metricsProfile/costAnalysis/enabled":false,"/networkProfile/dnsServiceIP":"10.0.0.10","/networkProfile/ipFamilies":["IPv4"],"/networkProfile/loadBalancerProfile/backendPoolType":"NodeIPConfiguration","/networkProfile/loadBalancerProfile/managedOutboundIPs/count":1,"/networkProfile/loadBalancerSku":"standard","/networkProfile/networkDataplane":"azure","/networkProfile/networkPlugin":"azure","/networkProfile/networkPluginMode":"overlay","/networkProfile/networkPolicy":"none","/networkProfile/outboundType":"loadBalancer","/networkProfile/podCidr":"10.244.0.0/16","/networkProfile/podCidrs":["10.244.0.0/16"],"/networkProfile/serviceCidr":"10.0.0.0/16","/networkProfile/serviceCidrs":["10.0.0.0/16"],"/nodeProvisioningProfile/mode":"Manual","/nodeResourceGroup":"MC_adopted-v0-1-0_adopted-v0-1-0_westus2","/oidcIssuerProfile/enabled":false,"/securityProfile":{},"/sku/name":"Base","/sku/tier":"Standard","/storageProfile/diskCSIDriver/enabled":true,"/storageProfile/fileCSIDriver/enabled":true,"/storageProfile/snapshotController/enabled":true,"/supportPlan":"KubernetesOfficial","/tags/costCenter":"42","/workloadAutoScalerProfile":{}}}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: adopted-v0-1-0-credential-8457baf4b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: adopted-v0-1-0-8370151589
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: adopted-v0-1-0-ddc6febb56
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedControlPlane
    name: adopted-v0-1-0
spec:
  addonProfiles:
    azurepolicy:
      enabled: true
  autoUpgradeProfile:
    nodeOSUpgradeChannel: NodeImage
  azureName: adopted-v0-1-0
  bootstrapProfile:
    artifactSource: Direct
  dnsPrefix: by-hand
  enableRBAC: true
  hostedSystemProfile:
    enabled: false
  identity:
    type: SystemAssigned
  kind: Base
  kubernetesVersion: 1.33.2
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
  nodeResourceGroup: MC_adopted-v0-1-0_adopted-v0-1-0_westus2
  oidcIssuerProfile:
    enabled: false
  operatorSpec:
    secrets:
      adminCredentials:
        key: admin
        labels:
          aks.infrastructure.cluster.x-k8s.io/managed: "true"
          cluster.x-k8s.io/cluster-name: adopted-v0-1-0
        name: adopted-v0-1-0-aso-kubeconfig-3f53b0b2a1
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0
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
    sigs.k8s.io_cluster-api-provider-aks_owner: adopted-v0-1-0/adopted-v0-1-0
    sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-1-0: owned
  workloadAutoScalerProfile: {}
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0/agentPools/system
    aks.infrastructure.cluster.x-k8s.io/pool-notes: '{"declared":{"/vmSize":"Standard_D2s_v3"}}'
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin":"adopted","permanent":true,"baseline":{"/enableFIPS":false,"/enableNodePublicIP":false,"/kubeletDiskType":"OS","/maxPods":250,"/nodeLabels/made":"by-hand","/osDiskSizeGB":128,"/osDiskType":"Managed","/osSKU":"Ubuntu","/osType":"Linux","/powerState/code":"Running","/scaleDownMode":"Delete","/securityProfile/enableSecureBoot":false,"/securityProfile/enableVTPM":false,"/securityProfile/sshAccess":"LocalUser","/type":"VirtualMachineScaleSets","/upgradeSettings/maxSurge":"10%","/upgradeSettings/maxUnavailable":"0"}}'
    clusterctl.cluster.x-k8s.io/block-move: "true"
    serviceoperator.azure.com/credential-from: adopted-v0-1-0-credential-8457baf4b2
    serviceoperator.azure.com/operator-namespace: capaks-system
    serviceoperator.azure.com/reconcile-policy: detach-on-delete
    serviceoperator.azure.com/resource-id: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0/agentPools/system
  finalizers:
  - serviceoperator.azure.com/finalizer
  labels:
    aks.infrastructure.cluster.x-k8s.io/owner: adopted-v0-1-0-system-b0b4e38e51
    cluster.x-k8s.io/cluster-name: adopted-v0-1-0
  name: system-94fbec57d5
  namespace: adopted-v0-1-0
  ownerReferences:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: AzureManagedMachinePool
    name: adopted-v0-1-0-system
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
  orchestratorVersion: 1.33.2
  osDiskSizeGB: 128
  osDiskType: Managed
  osSKU: Ubuntu
  osType: Linux
  owner:
    armId: /subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/adopted-v0-1-0/providers/Microsoft.ContainerService/managedClusters/adopted-v0-1-0
  powerState:
    code: Running
  scaleDownMode: Delete
  securityProfile:
    enableSecureBoot: false
    enableVTPM: false
    sshAccess: LocalUser
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: adopted-v0-1-0/adopted-v0-1-0
    sigs.k8s.io_cluster-api-provider-aks_pool: system
    sigs.k8s.io_cluster-api-provider-azure_cluster_adopted-v0-1-0: owned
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
  name: adopted-v0-1-0
  namespace: adopted-v0-1-0
spec:
  controlPlaneEndpoint:
    host: by-hand-4ycnfosu.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: adopted-v0-1-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: adopted-v0-1-0
