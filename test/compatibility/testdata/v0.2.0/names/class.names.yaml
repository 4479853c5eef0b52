azure:
- id: /resourceGroups/class-v0-2-0
  object: class-v0-2-0-82ca3ca056
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.ContainerService/managedClusters/class-v0-2-0
  object: class-v0-2-0-2a1bc8f92a
  within:
  - /agentPoolProfiles/0/name=system
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
  - /dnsPrefix=class-v0-2-0
  - /nodeResourceGroup=MC_class-v0-2-0_class-v0-2-0_westus2
  - /operatorSpec/secrets/adminCredentials/name=class-v0-2-0-aso-kubeconfig-f356a5d853
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.ContainerService/managedClusters/class-v0-2-0/agentPools/system
  object: system-d864e80b1b
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.ContainerService/managedClusters/class-v0-2-0/agentPools/user
  object: user-8ac5624d34
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=user
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=user
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/class-v0-2-0-nodes
  object: class-v0-2-0-nodes-044d527388
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/networkSecurityGroups/class-v0-2-0-nodes/securityRules/allow-web
  object: allow-web-842e059a5e
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-class-v0-2-0-node-outbound
  object: pip-class-v0-2-0-node-outbound-8d5950727a
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/publicIPAddresses/pip-class-v0-2-0-node-outbound/providers/Microsoft.Authorization/roleAssignments/98e3aa43-4684-5ccf-9963-59ecf69c57b2
  object: 98e3aa43-4684-5ccf-9963-59ecf69c57b2-761a2b2c91
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/virtualNetworks/class-v0-2-0-vnet
  object: class-v0-2-0-vnet-4c94a5dad5
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=class-v0-2-0/class-v0-2-0
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_class-v0-2-0=owned
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/virtualNetworks/class-v0-2-0-vnet/subnets/nodes
  object: nodes-ba86f0d99a
- id: /resourceGroups/class-v0-2-0/providers/Microsoft.Network/virtualNetworks/class-v0-2-0-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/62f86add-a691-5ad6-a834-3aea7eeb0d1d
  object: 62f86add-a691-5ad6-a834-3aea7eeb0d1d-159908fc2c
leases:
- capaks-manager-6e340b9cff
- capaks-manager-301fb9cabe
- capaks-manager-25fc7fe86b
secrets:
- class-v0-2-0-credential-3f640c187f
- class-v0-2-0-aso-kubeconfig-f356a5d853
- class-v0-2-0-credential-d7016d2f3c
successors:
  system:
  - system7fbd
  - systemf76f
  - systemfb46
  user:
  - user1b30
  - user1c6c
  - user8451
