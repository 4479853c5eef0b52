azure:
- id: /resourceGroups/own
  object: own-56b97a1abb
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/loadBalancers/own
  object: own-0b48b89f4d
  within:
  - /backendAddressPools/0/name=own-outboundBackendPool
  - /frontendIPConfigurations/0/name=own-frontEnd
  - /frontendIPConfigurations/1/name=own-frontEnd-2
  - /outboundRules/0/name=outbound
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/loadBalancers/own-outbound-lb
  object: own-outbound-lb-2f366395a3
  within:
  - /backendAddressPools/0/name=own-outbound-lb-outboundBackendPool
  - /frontendIPConfigurations/0/name=own-outbound-lb-frontEnd
  - /outboundRules/0/name=outbound
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/loadBalancers/own-public-lb
  object: own-public-lb-8003bfaa5b
  within:
  - /backendAddressPools/0/name=own-public-lb-backendPool
  - /frontendIPConfigurations/0/name=own-public-lb-frontEnd
  - /loadBalancingRules/0/name=apiserver
  - /outboundRules/0/name=outbound
  - /probes/0/name=readyz
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/natGateways/own-node-natgw
  object: own-node-natgw-7fc07c4df1
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/networkSecurityGroups/own-controlplane-nsg
  object: own-controlplane-nsg-41a69aede0
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/networkSecurityGroups/own-controlplane-nsg/securityRules/allow_apiserver
  object: allow-apiserver-cc2e380dce
- id: /resourceGroups/own/providers/Microsoft.Network/networkSecurityGroups/own-node-nsg
  object: own-node-nsg-8c578e30c1
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/publicIPAddresses/pip-own-apiserver
  object: pip-own-apiserver-189b071956
  within:
  - /dnsSettings/domainNameLabel=api-own-820f5d66c0
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/publicIPAddresses/pip-own-controlplane-outbound
  object: pip-own-controlplane-outbound-9a593d4fc9
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/publicIPAddresses/pip-own-node-natgw
  object: pip-own-node-natgw-8d5d557a0f
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/publicIPAddresses/pip-own-node-outbound
  object: pip-own-node-outbound-fde6baae9f
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/publicIPAddresses/pip-own-node-outbound-2
  object: pip-own-node-outbound-2-851b33ba81
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/routeTables/own-node-routetable
  object: own-node-routetable-a579bff689
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/virtualNetworks/own-vnet
  object: own-vnet-f91e96d4f0
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/own
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_own=owned
- id: /resourceGroups/own/providers/Microsoft.Network/virtualNetworks/own-vnet/subnets/own-controlplane-subnet
  object: own-controlplane-subnet-9cb86eed51
- id: /resourceGroups/own/providers/Microsoft.Network/virtualNetworks/own-vnet/subnets/own-node-subnet
  object: own-node-subnet-4d25d1cba8
leases:
- capaks-manager-6e340b9cff
- capaks-manager-814f390df3
- capaks-manager-71e0f02b96
secrets:
- own-credential-db8efa1b66
