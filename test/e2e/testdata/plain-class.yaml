# A class that names nothing in Azure.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: plain
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedClusterTemplate, name: plain}
  controlPlane:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlaneTemplate, name: plain}
  workers:
    machinePools:
    - class: system
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: plain}
      infrastructure:
        templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedMachinePoolTemplate, name: plain}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedClusterTemplate
metadata:
  name: plain
spec:
  template:
    spec: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlaneTemplate
metadata:
  name: plain
spec:
  template:
    spec:
      identityRef:
        name: ${CLUSTER_IDENTITY_NAME}
      subscriptionID: ${AZURE_SUBSCRIPTION_ID}
      location: ${AZURE_LOCATION}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePoolTemplate
metadata:
  name: plain
spec:
  template:
    spec:
      mode: System
      sku: ${AZURE_NODE_MACHINE_TYPE}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: plain
spec:
  template:
    spec:
      format: cloud-config
