fields:
  spec.nodeProvisioningProfile.mode: {set: Auto, at: properties.nodeProvisioningProfile.mode}
  spec.nodeProvisioningProfile.defaultNodePools: {at: properties.nodeProvisioningProfile.defaultNodePools}
  spec.karpenter: {with: {karpenter: {}}, in: federatedIdentityCredentials, noEffect: It goes to Karpenter's settings in the workload cluster.}
  spec.karpenter.namespace: {set: scaling, at: properties.subject, is: "system:serviceaccount:scaling:karpenter-sa"}
  spec.karpenter.serviceAccountName: {set: scaler, at: properties.subject, is: "system:serviceaccount:kube-system:scaler"}
