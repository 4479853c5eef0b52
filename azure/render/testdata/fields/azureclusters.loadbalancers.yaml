base: network-alone.yaml
fields:
  spec.networkSpec.apiServerLB: {in: loadBalancers}
  spec.networkSpec.apiServerLB.name: {set: other, at: name}
  spec.networkSpec.apiServerLB.id: {set: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Network/loadBalancers/other, at: id}
  spec.networkSpec.apiServerLB.type: {set: Internal, at: properties.frontendIPConfigurations.0.properties.privateIPAddress, is: 10.0.0.100}
  spec.networkSpec.apiServerLB.sku: {set: Gateway, at: sku.name}
  spec.networkSpec.apiServerLB.idleTimeoutInMinutes: {at: properties.outboundRules.0.properties.idleTimeoutInMinutes}
  spec.networkSpec.apiServerLB.availabilityZones: {set: ["1", "2"], in: publicIPAddresses, at: zones}
  spec.networkSpec.apiServerLB.frontendIPsCount: {set: 3, with: {networkSpec: {apiServerLB: {name: lb}}}, at: properties.frontendIPConfigurations.2.name, is: lb-frontEnd-3}
  spec.networkSpec.apiServerLB.backendPool.name: {set: machines, at: properties.backendAddressPools.0.name}
  spec.networkSpec.apiServerLB.frontendIPs[].name: {set: front, at: properties.frontendIPConfigurations.0.name}
  spec.networkSpec.apiServerLB.frontendIPs[].privateIP: {set: 10.0.0.9, with: {networkSpec: {apiServerLB: {type: Internal}}}, at: properties.frontendIPConfigurations.0.properties.privateIPAddress}
  spec.networkSpec.apiServerLB.frontendIPs[].publicIP: {in: publicIPAddresses}
  spec.networkSpec.apiServerLB.frontendIPs[].publicIP.name: {set: address, at: name}
  spec.networkSpec.apiServerLB.frontendIPs[].publicIP.dnsName: {set: shop.westeurope.cloudapp.azure.com, at: properties.dnsSettings.domainNameLabel, is: shop}
  spec.networkSpec.apiServerLB.frontendIPs[].publicIP.ipTags[].type: {set: RoutingPreference, at: properties.ipTags.0.ipTagType}
  spec.networkSpec.apiServerLB.frontendIPs[].publicIP.ipTags[].tag: {set: Internet, at: properties.ipTags.0.tag}
  spec.networkSpec.nodeOutboundLB: {in: loadBalancers}
  spec.networkSpec.nodeOutboundLB.name: {set: other, at: name}
  spec.networkSpec.nodeOutboundLB.id: {set: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Network/loadBalancers/other, at: id}
  spec.networkSpec.nodeOutboundLB.type: {set: Internal, at: properties.frontendIPConfigurations.0.properties.privateIPAddress, is: 10.0.0.100}
  spec.networkSpec.nodeOutboundLB.sku: {set: Gateway, at: sku.name}
  spec.networkSpec.nodeOutboundLB.idleTimeoutInMinutes: {at: properties.outboundRules.0.properties.idleTimeoutInMinutes}
  spec.networkSpec.nodeOutboundLB.availabilityZones: {set: ["1", "2"], in: publicIPAddresses, at: zones}
  spec.networkSpec.nodeOutboundLB.frontendIPsCount: {set: 3, with: {networkSpec: {nodeOutboundLB: {name: lb}}}, at: properties.frontendIPConfigurations.2.name, is: lb-frontEnd-3}
  spec.networkSpec.nodeOutboundLB.backendPool.name: {set: machines, at: properties.backendAddressPools.0.name}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].name: {set: front, at: properties.frontendIPConfigurations.0.name}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].privateIP: {set: 10.0.0.9, with: {networkSpec: {nodeOutboundLB: {type: Internal}}}, at: properties.frontendIPConfigurations.0.properties.privateIPAddress}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP: {in: publicIPAddresses}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP.name: {set: address, at: name}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP.dnsName: {set: shop.westeurope.cloudapp.azure.com, at: properties.dnsSettings.domainNameLabel, is: shop}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP.ipTags[].type: {set: RoutingPreference, at: properties.ipTags.0.ipTagType}
  spec.networkSpec.nodeOutboundLB.frontendIPs[].publicIP.ipTags[].tag: {set: Internet, at: properties.ipTags.0.tag}
  spec.networkSpec.controlPlaneOutboundLB: {in: loadBalancers}
  spec.networkSpec.controlPlaneOutboundLB.name: {set: other, at: name}
  spec.networkSpec.controlPlaneOutboundLB.id: {set: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Network/loadBalancers/other, at: id}
  spec.networkSpec.controlPlaneOutboundLB.type: {set: Internal, at: properties.frontendIPConfigurations.0.properties.privateIPAddress, is: 10.0.0.100}
  spec.networkSpec.controlPlaneOutboundLB.sku: {set: Gateway, at: sku.name}
  spec.networkSpec.controlPlaneOutboundLB.idleTimeoutInMinutes: {at: properties.outboundRules.0.properties.idleTimeoutInMinutes}
  spec.networkSpec.controlPlaneOutboundLB.availabilityZones: {set: ["1", "2"], in: publicIPAddresses, at: zones}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPsCount: {set: 3, with: {networkSpec: {controlPlaneOutboundLB: {name: lb}}}, at: properties.frontendIPConfigurations.2.name, is: lb-frontEnd-3}
  spec.networkSpec.controlPlaneOutboundLB.backendPool.name: {set: machines, at: properties.backendAddressPools.0.name}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].name: {set: front, at: properties.frontendIPConfigurations.0.name}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].privateIP: {set: 10.0.0.9, with: {networkSpec: {controlPlaneOutboundLB: {type: Internal}}}, at: properties.frontendIPConfigurations.0.properties.privateIPAddress}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP: {in: publicIPAddresses}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP.name: {set: address, at: name}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP.dnsName: {set: shop.westeurope.cloudapp.azure.com, at: properties.dnsSettings.domainNameLabel, is: shop}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP.ipTags[].type: {set: RoutingPreference, at: properties.ipTags.0.ipTagType}
  spec.networkSpec.controlPlaneOutboundLB.frontendIPs[].publicIP.ipTags[].tag: {set: Internet, at: properties.ipTags.0.tag}
  spec.networkSpec.additionalAPIServerLBPorts[].name: {set: join, in: loadBalancers, at: properties.loadBalancingRules.1.name}
  spec.networkSpec.additionalAPIServerLBPorts[].port: {set: 9345, in: loadBalancers, at: properties.loadBalancingRules.1.properties.frontendPort}
