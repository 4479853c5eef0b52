apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations: {}
  finalizers:
  - cluster.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-2-0
  namespace: class-v0-2-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: class-v0-2-0-i5h7crxv.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: class-v0-2-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    name: class-v0-2-0
  topology:
    classRef:
      name: aks
    controlPlane:
      metadata:
        annotations:
          aks.infrastructure.cluster.x-k8s.io/keep-network-plugin-mode: "true"
    variables:
    - name: identityName
      value: class-v0-2-0-identity
    - name: subscriptionID
      value: 11111111-1111-4111-8111-111111111111
    - name: location
      value: westus2
    - name: vmSize
      value: Standard_D2s_v3
    - name: overlay
      value: true
    - name: ingressSources
      value:
      - 0.0.0.0/0
    - name: privateAccess
      value:
        apiServer: false
        bastion: false
    - name: ranges
      value:
        bastion: 10.0.255.192/26
        nodes: 10.0.0.0/20
        vnet: 10.0.0.0/16
    version: v1.35.2
    workers:
      machinePools:
      - class: system
        name: system
        replicas: 2
      - class: user
        name: user
        variables:
          overrides:
          - name: autoscaling
            value:
              maxSize: 5
              minSize: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AzureClusterTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-2-0
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: class-v0-2-0
spec:
  controlPlaneEndpoint:
    host: class-v0-2-0-i5h7crxv.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: class-v0-2-0-identity
  location: westus2
  networkSpec:
    nodeOutboundLB:
      frontendIPsCount: 1
    subnets:
    - cidrBlocks:
      - 10.0.0.0/20
      name: nodes
      role: node
      securityGroup:
        name: class-v0-2-0-nodes
        securityRules:
        - destinationPorts: 80,443
          name: allow-web
          priority: 1000
          protocol: Tcp
          sources:
          - 0.0.0.0/0
    vnet:
      cidrBlocks:
      - 10.0.0.0/16
  subscriptionID: 11111111-1111-4111-8111-111111111111
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/keep-network-plugin-mode: "true"
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedControlPlaneTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-2-0
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: class-v0-2-0
spec:
  controlPlaneEndpoint:
    host: class-v0-2-0-i5h7crxv.hcp.westus2.azmk8s.io
    port: 443
  networkPluginMode: overlay
  oidcIssuerProfile:
    enabled: true
  version: v1.35.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: system
  name: class-v0-2-0-system-xwkd9
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-2-0
spec:
  clusterName: class-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-58542888-vmss/virtualMachines/0
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-58542888-vmss/virtualMachines/1
  replicas: 2
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: class-v0-2-0
        topology.cluster.x-k8s.io/owned: ""
        topology.cluster.x-k8s.io/pool-name: system
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: class-v0-2-0-system-dkd5w
        dataSecretName: class-v0-2-0-system-dkd5w
      clusterName: class-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 10
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: class-v0-2-0-system-2cb97
      version: v1.35.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedMachinePoolTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks-system
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: system
  name: class-v0-2-0-system-2cb97
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-2-0
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: class-v0-2-0-system-xwkd9
spec:
  machines:
    enabled: true
  mode: System
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-58542888-vmss/virtualMachines/0
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-58542888-vmss/virtualMachines/1
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D2s_v3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  annotations:
    aks.infrastructure.cluster.x-k8s.io/set-replicas-managed-by: "true"
    cluster.x-k8s.io/replicas-managed-by: "true"
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: user
  name: class-v0-2-0-user-ht457
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-2-0
spec:
  clusterName: class-v0-2-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user-65968960-vmss/virtualMachines/0
  replicas: 1
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: class-v0-2-0
        topology.cluster.x-k8s.io/owned: ""
        topology.cluster.x-k8s.io/pool-name: user
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: class-v0-2-0-user-57wjq
        dataSecretName: class-v0-2-0-user-57wjq
      clusterName: class-v0-2-0
      deletion:
        nodeDeletionTimeoutSeconds: 10
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: class-v0-2-0-user-w5nsq
      version: v1.35.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedMachinePoolTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks-user
    clusterctl.cluster.x-k8s.io/block-move: "true"
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-2-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: user
  name: class-v0-2-0-user-w5nsq
  namespace: class-v0-2-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-2-0
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: class-v0-2-0-user-ht457
spec:
  machines:
    enabled: true
  mode: User
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-2-0_class-v0-2-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user-65968960-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  scaling:
    maxSize: 5
    minSize: 1
  sku: Standard_D2s_v3
