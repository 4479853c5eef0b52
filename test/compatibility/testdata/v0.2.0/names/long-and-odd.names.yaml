azure:
- id: /resourceGroups/Größe_(Prod).EU
  object: gr-e-prod-eu-1224fbfee1
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.ContainerService/managedClusters/Prod_AKS-with-a-name-that-leaves-no-room-for-any-other-suffix
  object: prod-aks-with-a-name-that-leaves-no-room-for-any-oth-1c3fcf9a39
  within:
  - /agentPoolProfiles/0/name=a
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=a
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=a
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
  - /dnsPrefix=prod
  - /nodeResourceGroup=nodes
  - /operatorSpec/secrets/adminCredentials/name=7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-21852fcf4c
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.ContainerService/managedClusters/Prod_AKS-with-a-name-that-leaves-no-room-for-any-other-suffix/agentPools/a
  object: a-8344d01823
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=a
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=a
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/bastionHosts/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-azure-bastion
  object: 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-7bbf329959
  within:
  - /ipConfigurations/0/name=ipconfig
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/loadBalancers/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-public-lb
  object: 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-178083d475
  within:
  - /backendAddressPools/0/name=7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-publi-6107673cd3
  - /frontendIPConfigurations/0/name=7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-publi-1e8789256a
  - /loadBalancingRules/0/name=apiserver
  - /outboundRules/0/name=outbound
  - /probes/0/name=readyz
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/natGateways/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-natgw-162a624f9d
  object: 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-e71502ad63
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/publicIPAddresses/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-azure-f39ac90161
  object: 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-69c42187e1
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/publicIPAddresses/pip-7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-apiserver
  object: pip-7-a-cluster-whose-name-has-a-dot-and-is-as-long-4d5d17f269
  within:
  - /dnsSettings/domainNameLabel=api-7-a-cluster-whose-name-has-a-dot-and-is-as-long-5161cfbdc6
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/publicIPAddresses/pip-7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets-n-3c1a8ef071
  object: pip-7-a-cluster-whose-name-has-a-dot-and-is-as-long-2612881867
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/virtualNetworks/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a--911be7237a
  object: 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-51e6ee731c
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=a-team/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-label-gets=owned
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/virtualNetworks/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a--911be7237a/subnets/AzureBastionSubnet
  object: azurebastionsubnet-82aae740e5
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/virtualNetworks/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a--911be7237a/subnets/Nodes_With.Capitals-And-A-Long-Name
  object: nodes-with-capitals-and-a-long-name-1a4ec383e6
- id: /resourceGroups/Größe_(Prod).EU/providers/Microsoft.Network/virtualNetworks/7.a-cluster-whose-name-has-a-dot-and-is-as-long-as-a--911be7237a/subnets/Nodes_With.Capitals-And-A-Long-Name/providers/Microsoft.Authorization/roleAssignments/53c3db3a-3c3a-5c13-b5cf-f6c49063fac2
  object: 53c3db3a-3c3a-5c13-b5cf-f6c49063fac2-7fdeff404e
leases:
- capaks-manager-6e340b9cff
- capaks-manager-a4ca5cb88e
- capaks-manager-703a0ab71f
secrets:
- 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-c5aa0cebdf
- 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-21852fcf4c
- 7-a-cluster-whose-name-has-a-dot-and-is-as-long-as-a-3cef078bfe
successors:
  a:
  - af91a
  - a1e63
  - aed30
