azure:
- id: /resourceGroups/class-v0-1-0
  object: class-v0-1-0-0caf049d50
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.ContainerService/managedClusters/class-v0-1-0
  object: class-v0-1-0-468f68d3e9
  within:
  - /agentPoolProfiles/0/name=system
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
  - /dnsPrefix=class-v0-1-0
  - /nodeResourceGroup=MC_class-v0-1-0_class-v0-1-0_westus2
  - /operatorSpec/secrets/adminCredentials/name=class-v0-1-0-aso-kubeconfig-51c269bbab
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.ContainerService/managedClusters/class-v0-1-0/agentPools/system
  object: system-d48c2dd5ae
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.ContainerService/managedClusters/class-v0-1-0/agentPools/user
  object: user-60f51ab4ef
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=user
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=user
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/class-v0-1-0-nodes
  object: class-v0-1-0-nodes-5f4a33c7f4
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/networkSecurityGroups/class-v0-1-0-nodes/securityRules/allow-web
  object: allow-web-6ec45949f2
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/publicIPAddresses/pip-class-v0-1-0-node-outbound
  object: pip-class-v0-1-0-node-outbound-ec34b8ff10
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/publicIPAddresses/pip-class-v0-1-0-node-outbound/providers/Microsoft.Authorization/roleAssignments/b9b49de3-c3e5-559f-a34d-c6cc1f641392
  object: b9b49de3-c3e5-559f-a34d-c6cc1f641392-63bd3efbd0
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/virtualNetworks/class-v0-1-0-vnet
  object: class-v0-1-0-vnet-6077267f79
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-1-0/class-v0-1-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-1-0=owned
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/virtualNetworks/class-v0-1-0-vnet/subnets/nodes
  object: nodes-f4b96c0602
- id: /resourceGroups/class-v0-1-0/providers/Microsoft.Network/virtualNetworks/class-v0-1-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/e7a5d8ff-9e9e-53f7-b8f9-4fd162d18aff
  object: e7a5d8ff-9e9e-53f7-b8f9-4fd162d18aff-e1bd0ebc83
leases:
- capaks-manager-6e340b9cff
- capaks-manager-0d4cce5bbb
- capaks-manager-df6da2c22b
secrets:
- class-v0-1-0-credential-57d01e0d8f
- class-v0-1-0-aso-kubeconfig-51c269bbab
- class-v0-1-0-credential-8abe16f4d0
successors:
  system:
  - system7fbd
  - systemf76f
  - systemfb46
  user:
  - user1b30
  - user1c6c
  - user8451
