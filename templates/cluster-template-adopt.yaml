# Takes over an AKS cluster that exists, and its System pool. What is not declared here keeps its value,
# other pools are left alone, and deleting the Cluster leaves Azure as it is.
# Give the Kubernetes version that the control plane runs: a newer one upgrades it.
# "capaks import" writes manifests for the whole cluster.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ${CLUSTER_NAME}
spec:
  controlPlaneRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedControlPlane
    name: ${CLUSTER_NAME}
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureManagedCluster
    name: ${CLUSTER_NAME}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedCluster
metadata:
  name: ${CLUSTER_NAME}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: ${CLUSTER_NAME}
spec:
  identityRef:
    kind: AzureClusterIdentity
    name: ${CLUSTER_IDENTITY_NAME}
  subscriptionID: ${AZURE_SUBSCRIPTION_ID}
  location: ${AZURE_LOCATION}
  resourceGroupName: ${AZURE_RESOURCE_GROUP}
  version: ${KUBERNETES_VERSION}
  name: ${AKS_NAME:=${CLUSTER_NAME}}
  management:
    mode: Adopt
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: ${CLUSTER_NAME}-system
spec:
  clusterName: ${CLUSTER_NAME}
  # Give the pool's present size: a higher number scales it up, and a lower one blocks the adoption.
  replicas: ${SYSTEM_MACHINE_COUNT}
  template:
    spec:
      clusterName: ${CLUSTER_NAME}
      # No version: the pool keeps the one that it runs.
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureManagedMachinePool
        name: ${CLUSTER_NAME}-system
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: ${CLUSTER_NAME}-system
spec:
  name: ${SYSTEM_POOL_NAME:=nodepool1}
  mode: System
