fields:
  spec.virtualNetwork.name: {set: spoke, in: virtualNetworks, at: name}
  spec.virtualNetwork.resourceGroup: {set: network, in: resourceGroups, at: name}
  spec.virtualNetwork.cidrBlock: {set: 10.128.0.0/9, in: virtualNetworks, at: properties.addressSpace.addressPrefixes.0}
  spec.virtualNetwork.subnet.name: {set: nodes, in: subnets, at: name}
  spec.virtualNetwork.subnet.cidrBlock: {set: 10.1.0.0/20, in: subnets, at: properties.addressPrefix}
  spec.networkPlugin: {set: kubenet, at: properties.networkProfile.networkPlugin}
  spec.networkPluginMode: {set: overlay, at: properties.networkProfile.networkPluginMode}
  spec.dnsServiceIP: {set: 10.0.0.53, at: properties.networkProfile.dnsServiceIP}
