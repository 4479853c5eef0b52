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
  - name: spec-changes
    expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
- name: azuremanagedmachinepool.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: spec-changes
    expression: oldObject == null || object.metadata.generation != oldObject.metadata.generation
- name: cluster.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: ranges-change
    expression: object.spec.?clusterNetwork != oldObject.spec.?clusterNetwork
- name: machinepool.aks.infrastructure.cluster.x-k8s.io
  matchConditions:
  - name: may-be-ours
    expression: request.kind.kind == 'Scale' || object.spec.template.spec.infrastructureRef.kind == 'AzureManagedMachinePool'
  - name: declaration-changes
    expression: >-
      request.kind.kind == 'Scale' || oldObject == null ||
      object.spec.?replicas != oldObject.spec.?replicas || object.spec.template != oldObject.spec.template ||
      object.spec.?failureDomains != oldObject.spec.?failureDomains || object.metadata.?annotations != oldObject.metadata.?annotations
