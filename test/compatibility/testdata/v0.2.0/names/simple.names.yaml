azure:
- id: /resourceGroups/shop
  object: shop-68cd21446f
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop
  object: shop-61b7eb5de4
  within:
  - /agentPoolProfiles/0/name=system
  - /agentPoolProfiles/0/nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /agentPoolProfiles/0/tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
  - /dnsPrefix=shop
  - /nodeResourceGroup=MC_shop_shop_westeurope
  - /operatorSpec/secrets/adminCredentials/name=shop-aso-kubeconfig-8d9001d32c
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/longestnames
  object: longestnames-a8eb2fd439
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=longestnames
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=longestnames
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/system
  object: system-a0a55ddd07
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=system
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/agentPools/win22
  object: win22-e24ee41993
  within:
  - /nodeLabels/aks.infrastructure.cluster.x-k8s.io~1pool=win22
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-aks_pool=win22
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop/providers/Microsoft.Insights/dataCollectionRuleAssociations/ContainerInsightsExtension
  object: containerinsightsextension-d7ef7904e4
- id: /resourceGroups/shop/providers/Microsoft.Insights/dataCollectionRules/shop-logs-1d653193a3
  object: shop-logs-1d653193a3-b05c663719
  within:
  - /dataSources/extensions/0/name=ContainerInsightsExtension
  - /destinations/logAnalytics/0/name=la-workspace
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop
  object: shop-f1fc9f9ab2
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
- id: /resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop
  object: shop-db61641a7e
- id: /resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/shop/subnets/shop/providers/Microsoft.Authorization/roleAssignments/7d461948-d83a-5e22-8f3b-721ba78966cf
  object: 7d461948-d83a-5e22-8f3b-721ba78966cf-0d22fe4f50
- id: /resourceGroups/shop/providers/Microsoft.OperationalInsights/workspaces/shop-logs
  object: shop-logs-4ef6ade464
  within:
  - /tags/sigs.k8s.io_cluster-api-provider-aks_owner=team/shop
  - /tags/sigs.k8s.io_cluster-api-provider-azure_cluster_shop=owned
leases:
- capaks-manager-6e340b9cff
- capaks-manager-814f390df3
- capaks-manager-f82c0e24d7
secrets:
- shop-aso-kubeconfig-8d9001d32c
- shop-credential-44ac4b1a63
successors:
  longestnames:
  - longestnc43f
  - longestn24a1
  - longestn3c3b
  system:
  - system7fbd
  - systemf76f
  - systemfb46
  win22:
  - wine90
  - win5d4
  - win642
