apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata:
  name: small
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedClusterTemplate, name: small}
  controlPlane:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlaneTemplate, name: small}
  workers:
    machinePools:
    - class: nodes
      template:
        bootstrap:
          ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: unused}
        infrastructure:
          ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedMachinePoolTemplate, name: small}
  variables:
  - name: tier
    required: false
    schema:
      openAPIV3Schema: {type: string, enum: [Free, Standard], default: Free}
  patches:
  - name: settings
    definitions:
    - selector:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureManagedControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - {op: add, path: /spec/template/spec/sku, valueFrom: {template: "tier: {{ .tier }}"}}
    - selector:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureManagedMachinePoolTemplate
        matchResources: {machinePoolClass: {names: [nodes]}}
      jsonPatches:
      - {op: add, path: /spec/template/spec/name, valueFrom: {variable: builtin.machinePool.topologyName}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedClusterTemplate
metadata:
  name: small
spec:
  template:
    spec: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlaneTemplate
metadata:
  name: small
spec:
  template:
    spec:
      identityRef: {kind: AzureClusterIdentity, name: platform}
      subscriptionID: 11111111-1111-4111-8111-111111111111
      location: westeurope
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePoolTemplate
metadata:
  name: small
spec:
  template:
    spec:
      mode: System
      sku: Standard_D2s_v5
