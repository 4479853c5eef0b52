# Most updates are Cluster API's bookkeeping, or are to other providers' objects. The manager would only wave those
# through, so it is not asked, and they go on while it is down.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validating-webhook-configuration
webhooks:
- name: azurecluster.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: spec-changes
    expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
- name: azuremanagedcontrolplane.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: declaration-changes
    expression: >-
      oldObject == null || object.metadata.generation != oldObject.metadata.generation ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until']
- name: azuremanagedmachinepool.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: declaration-changes
    expression: >-
      oldObject == null || object.metadata.generation != oldObject.metadata.generation ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until']
- name: cluster.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: may-be-ours
    expression: >-
      object.spec.?controlPlaneRef.?kind.orValue('') == 'AzureManagedControlPlane' ||
      object.spec.?infrastructureRef.?kind.orValue('') in ['AzureCluster', 'AzureManagedCluster']
  - name: declaration-changes
    expression: >-
      oldObject == null || object.spec.?clusterNetwork != oldObject.spec.?clusterNetwork ||
      object.spec.?controlPlaneRef != oldObject.spec.?controlPlaneRef || object.spec.?infrastructureRef != oldObject.spec.?infrastructureRef ||
      object.spec.?topology.?version != oldObject.spec.?topology.?version ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/keep-running-until'] ||
      object.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until'] != oldObject.metadata.?annotations[?'aks.infrastructure.cluster.x-k8s.io/bypass-until']
- name: deletion.aks.infrastructure.cluster.x-k8s.io
  objectSelector:
    matchExpressions:
    - {key: topology.cluster.x-k8s.io/owned, operator: Exists}
- name: machinepool.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: may-be-ours
    expression: request.kind.kind == 'Scale' || object.spec.template.spec.infrastructureRef.kind == 'AzureManagedMachinePool'
  - name: declaration-changes
    expression: >-
      request.kind.kind == 'Scale' || oldObject == null ||
      object.spec.?replicas != oldObject.spec.?replicas || object.spec.template != oldObject.spec.template ||
      object.spec.?failureDomains != oldObject.spec.?failureDomains || object.metadata.?annotations != oldObject.metadata.?annotations
# ASO stores its namespace on an object before it does anything else with it.
- name: move.aks.infrastructure.cluster.x-k8s.io
  objectSelector:
    matchExpressions:
    - {key: aks.infrastructure.cluster.x-k8s.io/owner, operator: Exists}
  matchConditions:
  - name: taken-up-during-a-move
    expression: >-
      ['clusterctl.cluster.x-k8s.io/delete-for-move', 'serviceoperator.azure.com/operator-namespace'].all(key, key in object.metadata.?annotations.orValue({})) &&
      !('serviceoperator.azure.com/operator-namespace' in oldObject.metadata.?annotations.orValue({}))
