# Names that must be cut, or have characters that Kubernetes or Azure refuses.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets, namespace: a-team}
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets, namespace: a-team}
spec:
  location: West Europe
  resourceGroup: Größe_(Prod).EU
  bastionSpec: {azureBastion: {}}
  networkSpec:
    apiServerLB: {type: Public}
    subnets:
    - name: Nodes_With.Capitals-And-A-Long-Name
      role: node
      natGateway: {zones: ["1"]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets, namespace: a-team}
spec:
  name: Prod_AKS-with-a-name-that-leaves-no-room-for-any-other-suffix
  dnsPrefix: prod
  nodeResourceGroupName: nodes
  version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: 7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets.and-longer, namespace: a-team}
spec: {name: a, mode: System, sku: Standard_D2s_v3}
