azure:
- id: /resourceGroups/hub/providers/Microsoft.Network/virtualNetworks/hub/virtualNetworkPeerings/hub-To-spoke-vnet
  object: hub-to-spoke-vnet-d1d41d74e0
- id: /resourceGroups/spoke
  object: spoke-e78dff81c1
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.ContainerService/managedClusters/spoke
  object: spoke-ef1fa0d7d2
  within:
  - /agentPoolProfiles/0/name=system
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
  - /dnsPrefix=spoke
  - /nodeResourceGroup=MC_spoke_spoke_westeurope
  - /operatorSpec/secrets/adminCredentials/name=spoke-aso-kubeconfig-5a6df92ae8
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.ContainerService/managedClusters/spoke/agentPools/system
  object: system-0056f2de0b
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/bastionHosts/spoke-azure-bastion
  object: spoke-azure-bastion-a75f91a13a
  within:
  - /ipConfigurations/0/name=ipconfig
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/loadBalancers/spoke-internal-lb
  object: spoke-internal-lb-96be147c39
  within:
  - /backendAddressPools/0/name=spoke-internal-lb-backendPool
  - /frontendIPConfigurations/0/name=spoke-internal-lb-frontEnd
  - /loadBalancingRules/0/name=apiserver
  - /probes/0/name=readyz
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/natGateways/spoke-natgw-nodes
  object: spoke-natgw-nodes-25ec8c73f3
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/networkSecurityGroups/spoke-nsg-nodes
  object: spoke-nsg-nodes-efa796ef55
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/networkSecurityGroups/spoke-nsg-nodes/securityRules/https
  object: https-5e3476594c
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net
  object: privatelink-blob-core-windows-net-5da6a19ecd
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/privatelink.blob.core.windows.net/virtualNetworkLinks/spoke-vnet-f69e5a92a3
  object: spoke-vnet-f69e5a92a3-b28ff0d41b
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/spoke.capz.io
  object: spoke-capz-io-1d7e2a95f7
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/spoke.capz.io/A/apiserver
  object: apiserver-1ae58616db
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/spoke.capz.io/virtualNetworkLinks/hub-eeac756228-link
  object: hub-eeac756228-link-185f205735
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/spoke.capz.io/virtualNetworkLinks/hub-link
  object: hub-link-a9976ef195
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateDnsZones/spoke.capz.io/virtualNetworkLinks/spoke-vnet-link
  object: spoke-vnet-link-d00fc6fe8c
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateEndpoints/blobs
  object: blobs-c0bdc70e62
  within:
  - /ipConfigurations/0/name=ipconfig1
  - /privateLinkServiceConnections/0/name=blobs-1
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/privateEndpoints/blobs/privateDnsZoneGroups/capaks
  object: capaks-bf9056aaa4
  within:
  - /privateDnsZoneConfigs/0/name=privatelink-blob-core-windows-net
- id: /resourceGroups/spoke/providers/Microsoft.Network/publicIPAddresses/pip-spoke-natgw-nodes
  object: pip-spoke-natgw-nodes-4b2c7b1e13
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/publicIPAddresses/spoke-azure-bastion-pip
  object: spoke-azure-bastion-pip-8c3cf9999f
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/routeTables/spoke-routetable-nodes
  object: spoke-routetable-nodes-e0ff732090
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/routeTables/spoke-routetable-nodes/routes/blackhole
  object: blackhole-20c4e063a1
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet
  object: spoke-vnet-5878cf0d62
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/spoke
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_spoke=owned
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/subnets/AzureBastionSubnet
  object: azurebastionsubnet-413b0d86ec
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/subnets/nodes
  object: nodes-dee99dd7e6
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/subnets/nodes/providers/Microsoft.Authorization/roleAssignments/610a5e24-f0b7-5036-9d33-f4327a1d1a86
  object: 610a5e24-f0b7-5036-9d33-f4327a1d1a86-fbd7dffbea
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/subnets/pods
  object: pods-e687acd023
  within:
  - /delegations/0/name=aks-delegation
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/subnets/pods/providers/Microsoft.Authorization/roleAssignments/b7fabbc6-87f0-576e-8a44-fc697594777e
  object: b7fabbc6-87f0-576e-8a44-fc697594777e-3a2d6d7b74
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/virtualNetworkPeerings/spoke-vnet-To-hub
  object: spoke-vnet-to-hub-7ef188b8bd
- id: /resourceGroups/spoke/providers/Microsoft.Network/virtualNetworks/spoke-vnet/virtualNetworkPeerings/spoke-vnet-To-hub-eeac756228
  object: spoke-vnet-to-hub-eeac756228-d2b9aae8ce
leases:
- capaks-manager-6e340b9cff
- capaks-manager-814f390df3
- capaks-manager-6bb27f9890
secrets:
- spoke-credential-b1026186ae
- spoke-aso-kubeconfig-5a6df92ae8
- spoke-credential-4f560f22eb
successors:
  system:
  - system7fbd
  - systemf76f
  - systemfb46
