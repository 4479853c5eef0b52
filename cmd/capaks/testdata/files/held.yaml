# ASO objects of cluster.yaml's cluster, which is in a resource group of someone else's.
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: AzureManagedControlPlane/prod
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: $GROUP
    aks.infrastructure.cluster.x-k8s.io/record: '{}'
status:
  conditions: [{type: Ready, status: "True", reason: Succeeded}]
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedCluster
metadata:
  name: AzureManagedControlPlane/prod
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: $GROUP/providers/Microsoft.ContainerService/managedClusters/prod
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin": "created"}'
status:
  conditions: [{type: Ready, status: "True", reason: Succeeded}]
---
apiVersion: containerservice.azure.com/v20260501
kind: ManagedClustersAgentPool
metadata:
  name: AzureManagedMachinePool/prod-web
  annotations:
    aks.infrastructure.cluster.x-k8s.io/id: $GROUP/providers/Microsoft.ContainerService/managedClusters/prod/agentPools/web
    aks.infrastructure.cluster.x-k8s.io/record: '{"origin": "created"}'
spec: {azureName: web, vmSize: Standard_D4s_v5}
status:
  conditions: [{type: Ready, status: "False", severity: Warning, reason: QuotaExceeded, message: No cores are left in westeurope.}]
