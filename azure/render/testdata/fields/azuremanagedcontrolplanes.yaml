base: basic.yaml
fields:
  spec: {in: managedClusters}
  spec.name: {set: other, at: name}
  spec.subscriptionID:
    set: 33333333-3333-3333-3333-333333333333
    at: id
    is: /subscriptions/33333333-3333-3333-3333-333333333333/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop
  spec.resourceGroupName: {set: other, in: resourceGroups, at: name}
  spec.location: {set: East US, at: location, is: eastus}
  spec.identityRef: {noEffect: It says how to sign in.}
  spec.management.mode: {set: Observe, in: resourceGroups, at: name, is: shop, gone: true}
  spec.management.onDelete: {noEffect: It applies when the object is deleted.}
  spec.version: {set: v1.35.1, at: properties.kubernetesVersion, is: 1.35.1}
  spec.nodeResourceGroupName: {set: nodes, at: properties.nodeResourceGroup}
  spec.additionalTags: {set: {team: shop}, at: tags.team, is: shop}
  spec.sku.tier: {set: Paid, at: sku.tier, is: Standard}
  spec.dnsPrefix: {set: api, at: properties.dnsPrefix}
  spec.sshPublicKey: {set: c3NoLXJzYSBBQUFBCg==, at: properties.linuxProfile.ssh.publicKeys.0.keyData, is: ssh-rsa AAAA}
  spec.oidcIssuerProfile.enabled: {at: properties.oidcIssuerProfile.enabled}
  spec.controlPlaneEndpoint: {noEffect: The provider fills it in.}
