azure:
- id: /resourceGroups/MC_batch_batch_westeurope/providers/Microsoft.Authorization/roleAssignments/0314e470-ca0f-581d-bd1b-8aa5a50bfa65
  object: 0314e470-ca0f-581d-bd1b-8aa5a50bfa65-f5ffa4b35c
- id: /resourceGroups/MC_batch_batch_westeurope/providers/Microsoft.Authorization/roleAssignments/400bf1d3-3b00-5dec-9449-d109f0ed631e
  object: 400bf1d3-3b00-5dec-9449-d109f0ed631e-7e7b843500
- id: /resourceGroups/MC_batch_batch_westeurope/providers/Microsoft.Authorization/roleAssignments/95c6eb08-3b96-5ecf-adba-e1fdf3a2355e
  object: 95c6eb08-3b96-5ecf-adba-e1fdf3a2355e-232d766f09
- id: /resourceGroups/batch
  object: batch-a2f91420cc
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
- id: /resourceGroups/batch/providers/Microsoft.ContainerService/managedClusters/batch
  object: batch-d361b3fbb8
  within:
  - /agentPoolProfiles/0/name=system
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
  - /dnsPrefix=batch
  - /nodeResourceGroup=MC_batch_batch_westeurope
  - /operatorSpec/secrets/adminCredentials/name=batch-aso-kubeconfig-4bb24efc96
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
- id: /resourceGroups/batch/providers/Microsoft.ContainerService/managedClusters/batch/agentPools/system
  object: system-8d18b82050
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
- id: /resourceGroups/batch/providers/Microsoft.ManagedIdentity/userAssignedIdentities/batch-karpenter
  object: batch-karpenter-c21d7077f3
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
- id: /resourceGroups/batch/providers/Microsoft.ManagedIdentity/userAssignedIdentities/batch-karpenter/federatedIdentityCredentials/karpenter
  object: karpenter-782838ecbe
- id: /resourceGroups/batch/providers/Microsoft.Network/virtualNetworks/batch
  object: batch-fd8bcb3952
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/batch
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_batch=owned
- id: /resourceGroups/batch/providers/Microsoft.Network/virtualNetworks/batch/subnets/batch
  object: batch-c7d2cd55ee
- id: /resourceGroups/batch/providers/Microsoft.Network/virtualNetworks/batch/subnets/batch/providers/Microsoft.Authorization/roleAssignments/030fb49d-678c-5d1d-82a9-f56e7afc448b
  object: 030fb49d-678c-5d1d-82a9-f56e7afc448b-2df7f3acf4
- id: /resourceGroups/shared/providers/Microsoft.Network/virtualNetworks/vnet/providers/Microsoft.Authorization/roleAssignments/ae82a2bc-ec47-55b4-8c1d-27814ede4c75
  object: ae82a2bc-ec47-55b4-8c1d-27814ede4c75-c56b2f804a
leases:
- capaks-manager-6e340b9cff
- capaks-manager-814f390df3
- capaks-manager-05d5dd7f93
secrets:
- batch-aso-kubeconfig-4bb24efc96
- batch-credential-2f1054cdcb
successors:
  system:
  - system7fbd
  - systemf76f
  - systemfb46
