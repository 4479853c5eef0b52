base: basic.yaml
fields:
  spec: {in: agentPools}
  spec.name: {set: batch, at: name}
  spec.mode: {set: System, at: properties.mode}
  spec.sku: {set: Standard_E8s_v5, at: properties.vmSize}
  spec.additionalTags: {set: {team: shop}, at: properties.tags.team, is: shop}
  spec.nodeLabels: {set: {tier: web}, at: properties.nodeLabels.tier, is: web}
  spec.providerIDList: {noEffect: The provider fills it in.}
