apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations: {}
  finalizers:
  - cluster.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-1-0
  namespace: class-v0-1-0
spec:
  clusterNetwork:
    services:
      cidrBlocks:
      - 192.168.0.0/16
  controlPlaneEndpoint:
    host: class-v0-1-0-timdj5zs.hcp.westus2.azmk8s.io
    port: 443
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: class-v0-1-0
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    name: class-v0-1-0
  topology:
    classRef:
      name: aks
    variables:
    - name: identityName
      value: class-v0-1-0-identity
    - name: subscriptionID
      value: 11111111-1111-4111-8111-111111111111
    - name: location
      value: westus2
    - name: vmSize
      value: Standard_D2s_v3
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
    version: v1.33.2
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
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-1-0
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: class-v0-1-0
spec:
  controlPlaneEndpoint:
    host: class-v0-1-0-timdj5zs.hcp.westus2.azmk8s.io
    port: 443
  identityRef:
    kind: AzureClusterIdentity
    name: class-v0-1-0-identity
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
        name: class-v0-1-0-nodes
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
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedControlPlaneTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
  name: class-v0-1-0
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: class-v0-1-0
spec:
  controlPlaneEndpoint:
    host: class-v0-1-0-timdj5zs.hcp.westus2.azmk8s.io
    port: 443
  oidcIssuerProfile:
    enabled: true
  version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: system
  name: class-v0-1-0-system-hnb9n
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-1-0
spec:
  clusterName: class-v0-1-0
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-1-0_class-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691156-vmss/virtualMachines/0
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-1-0_class-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691156-vmss/virtualMachines/1
  replicas: 2
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: class-v0-1-0
        topology.cluster.x-k8s.io/owned: ""
        topology.cluster.x-k8s.io/pool-name: system
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: class-v0-1-0-system-hkmr6
      clusterName: class-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 10
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: class-v0-1-0-system-cjrdl
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedMachinePoolTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks-system
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: system
  name: class-v0-1-0-system-cjrdl
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-1-0
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: class-v0-1-0-system-hnb9n
spec:
  mode: System
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-1-0_class-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691156-vmss/virtualMachines/0
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-1-0_class-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-system-60691156-vmss/virtualMachines/1
  replacement:
    strategy: CreateBeforeDelete
  sku: Standard_D2s_v3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  annotations:
    cluster.x-k8s.io/replicas-managed-by: "true"
  finalizers:
  - machinepool.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: user
  name: class-v0-1-0-user-rtnpc
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-1-0
spec:
  clusterName: class-v0-1-0
  replicas: 1
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: class-v0-1-0
        topology.cluster.x-k8s.io/owned: ""
        topology.cluster.x-k8s.io/pool-name: user
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfig
          name: class-v0-1-0-user-8d2t9
      clusterName: class-v0-1-0
      deletion:
        nodeDeletionTimeoutSeconds: 10
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: class-v0-1-0-user-sc8fd
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AzureManagedMachinePoolTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: aks-user
  finalizers:
  - aks.infrastructure.cluster.x-k8s.io/finalizer
  labels:
    cluster.x-k8s.io/cluster-name: class-v0-1-0
    topology.cluster.x-k8s.io/owned: ""
    topology.cluster.x-k8s.io/pool-name: user
  name: class-v0-1-0-user-sc8fd
  namespace: class-v0-1-0
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: class-v0-1-0
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachinePool
    name: class-v0-1-0-user-rtnpc
spec:
  mode: User
  providerIDList:
  - azure:///subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/mc_class-v0-1-0_class-v0-1-0_westus2/providers/Microsoft.Compute/virtualMachineScaleSets/aks-user-60691157-vmss/virtualMachines/0
  replacement:
    strategy: CreateBeforeDelete
  scaling:
    maxSize: 5
    minSize: 1
  sku: Standard_D2s_v3
