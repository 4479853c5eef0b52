---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop (2020-06-01)
name: shop-c6edbfd76c
spec:
  azureName: shop
  location: westeurope
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet (2025-03-01)
name: shop-vnet-81f14cc3e4
spec:
  addressSpace:
    addressPrefixes:
    - 10.0.0.0/8
  azureName: shop-vnet
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-node-nsg (2025-03-01)
name: shop-node-nsg-22aa4d274f
spec:
  azureName: shop-node-nsg
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-controlplane-nsg (2025-03-01)
name: shop-controlplane-nsg-9a2cfcaba5
spec:
  azureName: shop-controlplane-nsg
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-controlplane-nsg/securityRules/allow_apiserver (2025-03-01)
name: allow-apiserver-e2831c6b25
spec:
  access: Allow
  azureName: allow_apiserver
  description: The Kubernetes API
  destinationAddressPrefix: '*'
  destinationPortRange: "6443"
  direction: Inbound
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-controlplane-nsg
  priority: 2201
  protocol: Tcp
  sourceAddressPrefix: '*'
  sourcePortRange: '*'
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/routeTables/shop-node-routetable (2025-03-01)
name: shop-node-routetable-2bb77d2ab0
spec:
  azureName: shop-node-routetable
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-natgw (2025-03-01)
name: pip-shop-node-natgw-18f705ae7a
spec:
  azureName: pip-shop-node-natgw
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/natGateways/shop-node-natgw (2025-03-01)
name: shop-node-natgw-be40678bab
spec:
  azureName: shop-node-natgw
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIpAddresses:
  - reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-natgw
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet/subnets/shop-node-subnet (2025-03-01)
name: shop-node-subnet-2361b1bc27
spec:
  addressPrefix: 10.1.0.0/16
  azureName: shop-node-subnet
  natGateway:
    reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/natGateways/shop-node-natgw
  networkSecurityGroup:
    reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-node-nsg
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet
  routeTable:
    reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/routeTables/shop-node-routetable
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet/subnets/shop-controlplane-subnet (2025-03-01)
name: shop-controlplane-subnet-0d459e8395
spec:
  addressPrefix: 10.0.0.0/16
  azureName: shop-controlplane-subnet
  networkSecurityGroup:
    reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/networkSecurityGroups/shop-controlplane-nsg
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet
  routeTable:
    reference:
      armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/routeTables/shop-node-routetable
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet/subnets/AzureBastionSubnet (2025-03-01)
name: azurebastionsubnet-ec2f101a46
spec:
  addressPrefix: 10.255.255.192/26
  azureName: AzureBastionSubnet
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/shop-azure-bastion-pip (2025-03-01)
name: shop-azure-bastion-pip-5136df653e
spec:
  azureName: shop-azure-bastion-pip
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/bastionHosts/shop-azure-bastion (2025-03-01)
name: shop-azure-bastion-f347be08a2
spec:
  azureName: shop-azure-bastion
  ipConfigurations:
  - name: ipconfig
    privateIPAllocationMethod: Dynamic
    publicIPAddress:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/shop-azure-bastion-pip
    subnet:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop-vnet/subnets/AzureBastionSubnet
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  sku:
    name: Basic
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-apiserver (2025-03-01)
name: pip-shop-apiserver-9d8daa3e8d
spec:
  azureName: pip-shop-apiserver
  dnsSettings:
    domainNameLabel: api-shop-4bc2632971
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb (2025-03-01)
name: shop-public-lb-d1ac1e93cf
spec:
  azureName: shop-public-lb
  backendAddressPools:
  - name: shop-public-lb-backendPool
  frontendIPConfigurations:
  - name: shop-public-lb-frontEnd
    publicIPAddress:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-apiserver
  loadBalancingRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb/backendAddressPools/shop-public-lb-backendPool
    backendPort: 6443
    disableOutboundSnat: true
    frontendIPConfiguration:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb/frontendIPConfigurations/shop-public-lb-frontEnd
    frontendPort: 6443
    idleTimeoutInMinutes: 4
    name: apiserver
    probe:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb/probes/readyz
    protocol: Tcp
  location: westeurope
  outboundRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb/backendAddressPools/shop-public-lb-backendPool
    frontendIPConfigurations:
    - reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-public-lb/frontendIPConfigurations/shop-public-lb-frontEnd
    idleTimeoutInMinutes: 4
    name: outbound
    protocol: All
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  probes:
  - intervalInSeconds: 15
    name: readyz
    numberOfProbes: 4
    port: 6443
    protocol: Https
    requestPath: /readyz
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-controlplane-outbound (2025-03-01)
name: pip-shop-controlplane-outbound-ef0e0b1348
spec:
  azureName: pip-shop-controlplane-outbound
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-outbound-lb (2025-03-01)
name: shop-outbound-lb-1908dd35e4
spec:
  azureName: shop-outbound-lb
  backendAddressPools:
  - name: shop-outbound-lb-outboundBackendPool
  frontendIPConfigurations:
  - name: shop-outbound-lb-frontEnd
    publicIPAddress:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-controlplane-outbound
  location: westeurope
  outboundRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-outbound-lb/backendAddressPools/shop-outbound-lb-outboundBackendPool
    frontendIPConfigurations:
    - reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop-outbound-lb/frontendIPConfigurations/shop-outbound-lb-frontEnd
    idleTimeoutInMinutes: 4
    name: outbound
    protocol: All
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-outbound (2025-03-01)
name: pip-shop-node-outbound-93f7b8e400
spec:
  azureName: pip-shop-node-outbound
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-outbound-2 (2025-03-01)
name: pip-shop-node-outbound-2-b92dc279ee
spec:
  azureName: pip-shop-node-outbound-2
  location: westeurope
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  publicIPAddressVersion: IPv4
  publicIPAllocationMethod: Static
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
---
# /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop (2025-03-01)
name: shop-ba7af09151
spec:
  azureName: shop
  backendAddressPools:
  - name: shop-outboundBackendPool
  frontendIPConfigurations:
  - name: shop-frontEnd
    publicIPAddress:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-outbound
  - name: shop-frontEnd-2
    publicIPAddress:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/publicIPAddresses/pip-shop-node-outbound-2
  location: westeurope
  outboundRules:
  - backendAddressPool:
      reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop/backendAddressPools/shop-outboundBackendPool
    frontendIPConfigurations:
    - reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop/frontendIPConfigurations/shop-frontEnd
    - reference:
        armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/loadBalancers/shop/frontendIPConfigurations/shop-frontEnd-2
    idleTimeoutInMinutes: 4
    name: outbound
    protocol: All
  owner:
    armId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop
  sku:
    name: Standard
  tags:
    sigs.k8s.io_cluster-api-provider-aks_owner: team/shop
    sigs.k8s.io_cluster-api-provider-azure_cluster_shop: owned
