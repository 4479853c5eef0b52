---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    cluster.x-k8s.io/v1beta2: v1beta1
  name: azuremanagedcontrolplanes.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: AzureManagedControlPlane
    listKind: AzureManagedControlPlaneList
    plural: azuremanagedcontrolplanes
    shortNames:
    - amcp
    singular: azuremanagedcontrolplane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.labels['cluster\.x-k8s\.io/cluster-name']
      name: Cluster
      type: string
    - jsonPath: .status.conditions[?(@.type=="Available")].status
      name: Available
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: AzureManagedControlPlane is an AKS cluster.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: AzureManagedControlPlaneSpec declares an AKS cluster.
            properties:
              aadProfile:
                description: AADProfile lets people sign in to the cluster with Entra
                  ID.
                properties:
                  adminGroupObjectIDs:
                    description: AdminGroupObjectIDs are the Entra groups whose members
                      administer the cluster.
                    items:
                      type: string
                    type: array
                  enableAzureRBAC:
                    description: EnableAzureRBAC lets Azure role assignments grant
                      rights in the cluster. The default is true.
                    type: boolean
                  managed:
                    description: Managed turns the integration on. AKS cannot turn
                      it off again.
                    type: boolean
                  tenantID:
                    description: TenantID is the Entra tenant that people sign in
                      to. The default is the subscription's tenant.
                    type: string
                required:
                - managed
                type: object
              access:
                description: Access gives people and groups Azure roles on the cluster.
                items:
                  description: Access gives a person, a group or an application an
                    Azure role on the cluster.
                  properties:
                    namespace:
                      description: Namespace limits the role to one namespace of the
                        cluster.
                      type: string
                    principalID:
                      description: PrincipalID is the object ID of the user, group
                        or service principal in Entra ID.
                      type: string
                    principalType:
                      description: |-
                        PrincipalType is User, Group or ServicePrincipal. If it is set, Azure accepts a principal that was created too
                        recently to be looked up.
                      enum:
                      - User
                      - Group
                      - ServicePrincipal
                      type: string
                    role:
                      description: Role is the role's name, such as Azure Kubernetes
                        Service RBAC Reader, or its ID.
                      maxLength: 512
                      minLength: 1
                      type: string
                  required:
                  - principalID
                  - role
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              additionalTags:
                additionalProperties:
                  type: string
                description: |-
                  AdditionalTags are put on the cluster. They are also put on the resource group and the virtual network, if the
                  provider created or adopted those.
                type: object
              addonProfiles:
                description: AddonProfiles turn on AKS add-ons. Removing an entry
                  turns its add-on off.
                items:
                  description: AddonProfile is an AKS add-on.
                  properties:
                    config:
                      additionalProperties:
                        type: string
                      description: Config holds the add-on's settings.
                      type: object
                    enabled:
                      description: Enabled turns the add-on on.
                      type: boolean
                    name:
                      description: Name is AKS's name for the add-on, such as azurepolicy
                        or azureKeyvaultSecretsProvider.
                      type: string
                    roles:
                      description: Roles are given to the identity that AKS makes
                        for the add-on, such as Key Vault Secrets User on a vault.
                      items:
                        description: RoleGrant is an Azure role on a scope.
                        properties:
                          role:
                            description: Role is the role's name, such as Key Vault
                              Secrets User, or its ID.
                            maxLength: 512
                            minLength: 1
                            type: string
                          scope:
                            description: Scope is the Azure ID of a resource, a resource
                              group or a subscription.
                            type: string
                        required:
                        - role
                        - scope
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - enabled
                  - name
                  type: object
                type: array
              advancedNetworking:
                description: AdvancedNetworking adds metrics, filtering and encryption
                  for the traffic of Pods.
                properties:
                  enabled:
                    description: Enabled turns advanced networking on. Observability
                      and security are then on too, unless you turn them off.
                    type: boolean
                  observability:
                    description: Observability collects metrics about the traffic
                      of Pods.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  performance:
                    description: Performance speeds up the traffic of Pods.
                    properties:
                      accelerationMode:
                        description: AccelerationMode is BpfVeth to route traffic
                          with eBPF instead of iptables, or None. The default is None.
                        enum:
                        - None
                        - BpfVeth
                        type: string
                    type: object
                  security:
                    description: Security filters and encrypts the traffic of Pods.
                    properties:
                      advancedNetworkPolicies:
                        description: |-
                          AdvancedNetworkPolicies says what network policies can filter by: host names (FQDN), host names and the content of
                          requests (L7), or neither (None).
                        enum:
                        - None
                        - FQDN
                        - L7
                        type: string
                      enabled:
                        description: Enabled lets network policies filter by host
                          name.
                        type: boolean
                      transitEncryption:
                        description: TransitEncryption encrypts traffic between Nodes.
                        properties:
                          type:
                            description: Type is WireGuard to encrypt the traffic,
                              or None. The default is None.
                            enum:
                            - None
                            - WireGuard
                            type: string
                        type: object
                    type: object
                required:
                - enabled
                type: object
              aiToolchainOperatorProfile:
                description: AIToolchainOperatorProfile turns on KAITO, which serves
                  language models.
                properties:
                  enabled:
                    description: Enabled turns KAITO on.
                    type: boolean
                required:
                - enabled
                type: object
              apiServerAccessProfile:
                description: APIServerAccessProfile says who can reach the API server.
                properties:
                  authorizedIPRanges:
                    description: |-
                      AuthorizedIPRanges are the only addresses or ranges that may reach a public API server. Include the management
                      cluster's address. If the list is empty, every address may.
                    items:
                      type: string
                    type: array
                  disableRunCommand:
                    description: DisableRunCommand turns off `az aks command invoke`,
                      which can reach even a private cluster through Azure.
                    type: boolean
                  enablePrivateCluster:
                    description: |-
                      EnablePrivateCluster gives the API server a private address only. The management cluster must be able to reach that
                      address. You can change this later only if enableVnetIntegration is on.
                    type: boolean
                  enablePrivateClusterPublicFQDN:
                    description: EnablePrivateClusterPublicFQDN also publishes a private
                      cluster's address in public DNS. The default is true.
                    type: boolean
                  enableVnetIntegration:
                    description: EnableVnetIntegration puts the API server in a subnet.
                      AKS cannot turn it off again.
                    type: boolean
                  privateDNSZone:
                    description: |-
                      PrivateDNSZone is the DNS zone of a private cluster. With System, the default, AKS creates the zone. With None, only
                      public DNS is used. It can also be the Azure ID of a zone named [<subzone>.]privatelink.<region>.azmk8s.io. You can
                      always change it to None. Other changes need enableVnetIntegration.
                    type: string
                  subnetID:
                    description: |-
                      SubnetID is the Azure ID of the API server's subnet, which must be delegated to
                      Microsoft.ContainerService/managedClusters.
                    type: string
                type: object
              asoManagedClusterPatches:
                description: |-
                  ASOManagedClusterPatches are merge patches, in JSON or YAML, for settings that have no field here. They are applied
                  in order to ASO's ManagedCluster object, so each has "spec" as its top key.
                items:
                  type: string
                type: array
              autoUpgradeProfile:
                description: AutoUpgradeProfile lets AKS upgrade Kubernetes and the
                  node images by itself.
                properties:
                  nodeOSUpgradeChannel:
                    description: NodeOSUpgradeChannel upgrades the nodes' operating
                      system. The default is NodeImage.
                    enum:
                    - NodeImage
                    - None
                    - SecurityPatch
                    - Unmanaged
                    type: string
                  upgradeChannel:
                    description: |-
                      UpgradeChannel lets AKS upgrade Kubernetes on the control plane and all pools. The declared versions are then only
                      the lowest that may run. The default is none.
                    enum:
                    - node-image
                    - none
                    - patch
                    - rapid
                    - stable
                    type: string
                type: object
              autoscalerProfile:
                description: AutoScalerProfile tunes the cluster autoscaler, for all
                  pools.
                properties:
                  balanceSimilarNodeGroups:
                    description: BalanceSimilarNodeGroups keeps similar pools at the
                      same size. The default is "false".
                    enum:
                    - "true"
                    - "false"
                    type: string
                  daemonsetEvictionForEmptyNodes:
                    description: |-
                      DaemonsetEvictionForEmptyNodes evicts the Pods of DaemonSets from an empty node before it is deleted. The default is
                      false.
                    type: boolean
                  daemonsetEvictionForOccupiedNodes:
                    description: |-
                      DaemonsetEvictionForOccupiedNodes evicts the Pods of DaemonSets from a node that also runs other Pods, before it is
                      deleted. The default is true.
                    type: boolean
                  expander:
                    description: Expander is the strategy for choosing which pool
                      to grow. The default is random.
                    enum:
                    - least-waste
                    - most-pods
                    - priority
                    - random
                    type: string
                  ignoreDaemonsetsUtilization:
                    description: |-
                      IgnoreDaemonsetsUtilization leaves the Pods of DaemonSets out when a node's utilization is calculated. The default
                      is false.
                    type: boolean
                  maxEmptyBulkDelete:
                    description: MaxEmptyBulkDelete is how many empty nodes may be
                      deleted at once. The default is "10".
                    pattern: ^\d+$
                    type: string
                  maxGracefulTerminationSec:
                    description: MaxGracefulTerminationSec is how many seconds Pods
                      get to stop. The default is "600".
                    pattern: ^\d+$
                    type: string
                  maxNodeProvisionTime:
                    description: MaxNodeProvisionTime is how long the autoscaler waits
                      for a new node. The default is 15m.
                    pattern: ^\d+m$
                    type: string
                  maxTotalUnreadyPercentage:
                    description: MaxTotalUnreadyPercentage is the percentage of unready
                      nodes at which scaling stops. The default is "45".
                    pattern: ^(100|\d{1,2})$
                    type: string
                  newPodScaleUpDelay:
                    description: NewPodScaleUpDelay is how old a pending Pod must
                      be before it causes a scale-up. The default is 0s.
                    pattern: ^\d+[smh]$
                    type: string
                  okTotalUnreadyCount:
                    description: |-
                      OkTotalUnreadyCount is how many nodes may be unready without stopping scaling, whatever their percentage. The
                      default is "3".
                    pattern: ^\d+$
                    type: string
                  scaleDownDelayAfterAdd:
                    description: ScaleDownDelayAfterAdd is how long scale-down waits
                      after a scale-up. The default is 10m.
                    pattern: ^\d+m$
                    type: string
                  scaleDownDelayAfterDelete:
                    description: ScaleDownDelayAfterDelete is how long scale-down
                      waits after a node has been deleted. The default is 10s.
                    pattern: ^\d+s$
                    type: string
                  scaleDownDelayAfterFailure:
                    description: ScaleDownDelayAfterFailure is how long scale-down
                      waits after it has failed. The default is 3m.
                    pattern: ^\d+m$
                    type: string
                  scaleDownUnneededTime:
                    description: ScaleDownUnneededTime is how long a node must be
                      unneeded before it is deleted. The default is 10m.
                    pattern: ^\d+m$
                    type: string
                  scaleDownUnreadyTime:
                    description: ScaleDownUnreadyTime is how long an unready node
                      must be unneeded before it is deleted. The default is 20m.
                    pattern: ^\d+m$
                    type: string
                  scaleDownUtilizationThreshold:
                    description: |-
                      ScaleDownUtilizationThreshold marks a node as unneeded when its Pods request less than this fraction of its
                      capacity. The default is "0.5".
                    pattern: ^(0(\.\d+)?|1(\.0+)?)$
                    type: string
                  scanInterval:
                    description: ScanInterval is the time between decisions. The default
                      is 10s.
                    pattern: ^\d+s$
                    type: string
                  skipNodesWithLocalStorage:
                    description: SkipNodesWithLocalStorage keeps nodes whose Pods
                      have local volumes. The default is "false".
                    enum:
                    - "true"
                    - "false"
                    type: string
                  skipNodesWithSystemPods:
                    description: |-
                      SkipNodesWithSystemPods keeps nodes that run kube-system Pods, not counting those of DaemonSets. The default is
                      "true".
                    enum:
                    - "true"
                    - "false"
                    type: string
                type: object
              azureEnvironment:
                description: AzureEnvironment is the Azure cloud. The default is AzurePublicCloud.
                  It cannot change once the cluster exists.
                enum:
                - ""
                - AzurePublicCloud
                - AzureUSGovernmentCloud
                - AzureChinaCloud
                type: string
              azureMonitorProfile:
                description: AzureMonitorProfile turns on the agents of managed Prometheus
                  and Application Insights.
                properties:
                  appMonitoring:
                    description: AppMonitoring configures Application Insights.
                    properties:
                      autoInstrumentation:
                        description: AutoInstrumentation adds the Application Insights
                          agent to the Pods that ask for it.
                        properties:
                          enabled:
                            description: Enabled turns the feature on.
                            type: boolean
                        required:
                        - enabled
                        type: object
                    type: object
                  metrics:
                    description: |-
                      Metrics configures the agent of managed Prometheus. It sends metrics to the data collection rules associated with
                      the cluster.
                    properties:
                      controlPlane:
                        description: ControlPlane adds the metrics of the API server
                          and etcd.
                        properties:
                          enabled:
                            description: Enabled turns the feature on.
                            type: boolean
                        required:
                        - enabled
                        type: object
                      enabled:
                        description: Enabled turns the agent on.
                        type: boolean
                      kubeStateMetrics:
                        description: KubeStateMetrics says which labels and annotations
                          of Kubernetes objects become labels of metrics.
                        properties:
                          metricAnnotationsAllowList:
                            description: MetricAnnotationsAllowList lists annotations
                              in the same form.
                            type: string
                          metricLabelsAllowlist:
                            description: MetricLabelsAllowlist lists labels by resource,
                              such as "pods=[app],namespaces=[team]".
                            type: string
                        type: object
                    required:
                    - enabled
                    type: object
                type: object
              bootstrapProfile:
                description: BootstrapProfile says where Nodes download AKS's own
                  images and programs.
                properties:
                  artifactSource:
                    description: |-
                      ArtifactSource is Direct to download from Microsoft's registry, or Cache to download from a private registry. A
                      cluster without outbound access needs Cache. The default is Direct. Each Node follows a change when it is next
                      reimaged.
                    enum:
                    - Direct
                    - Cache
                    type: string
                  containerRegistryId:
                    description: |-
                      ContainerRegistryID is the Azure ID of the private registry. In a network that AKS manages, AKS creates a registry
                      by default.
                    type: string
                type: object
              changeWindow:
                description: |-
                  ChangeWindow holds back upgrades, rolls, replacements and node image upgrades, of the cluster and of its pools, until
                  the window opens. Without it they begin at once. What AKS upgrades by itself follows maintenanceConfigurations.
                properties:
                  duration:
                    description: Duration is how long the window stays open, such
                      as 4h. What has begun by then finishes.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration in hours, minutes or seconds, such
                        as 24h, 1h30m or 90s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')
                  notAllowedDates:
                    description: NotAllowedDates are the days, in that time zone,
                      on which the window stays closed.
                    items:
                      description: DateSpan is a run of days, both ends included.
                      properties:
                        end:
                          description: End is the last day.
                          format: date
                          type: string
                        start:
                          description: Start is the first day.
                          format: date
                          type: string
                      required:
                      - end
                      - start
                      type: object
                    maxItems: 100
                    type: array
                    x-kubernetes-list-type: atomic
                  schedule:
                    description: Schedule says when the window opens, as a cron expression
                      of five fields such as "0 22 * * 1-4".
                    maxLength: 256
                    type: string
                  timeZone:
                    description: TimeZone is a name such as Europe/Berlin. The default
                      is UTC.
                    maxLength: 64
                    type: string
                required:
                - duration
                - schedule
                type: object
              cloudEndpoints:
                description: |-
                  CloudEndpoints overrides the endpoints of the Azure cloud. Because tokens are sent to them, each must belong to a
                  known cloud or be listed in the manager's --allowed-azure-endpoints.
                properties:
                  authority:
                    description: Authority is the URL of Entra ID, such as https://login.microsoftonline.com.
                    type: string
                  resourceManager:
                    description: ResourceManager is the URL of Azure Resource Manager,
                      such as https://management.azure.com.
                    type: string
                  resourceManagerAudience:
                    description: |-
                      ResourceManagerAudience is the audience of the tokens for Resource Manager. If resourceManager belongs to a known
                      cloud, the default is that cloud's audience. Otherwise it is the audience of azureEnvironment.
                    type: string
                type: object
              containerRegistries:
                description: ContainerRegistries lists the registries from which the
                  nodes may pull images.
                items:
                  description: ContainerRegistry is a registry that the Nodes pull
                    images from.
                  properties:
                    resourceID:
                      description: ResourceID is the registry's Azure ID.
                      type: string
                    role:
                      description: |-
                        Role is granted to the kubelet identity. The default is AcrPull. A registry with repository permissions ignores
                        AcrPull, and needs Container Registry Repository Reader.
                      type: string
                  required:
                  - resourceID
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              controlPlaneEndpoint:
                description: ControlPlaneEndpoint is filled in by the provider.
                properties:
                  host:
                    description: Host is the server's name.
                    type: string
                  port:
                    description: Port is the server's port.
                    format: int32
                    type: integer
                type: object
              disableLocalAccounts:
                description: |-
                  DisableLocalAccounts makes Entra ID the only way to sign in to the cluster. The AzureClusterIdentity must then be an
                  administrator of the cluster, because Cluster API's kubeconfig uses its token.
                type: boolean
              diskEncryptionSetID:
                description: DiskEncryptionSetID is the Azure ID of a disk encryption
                  set, whose key encrypts the Nodes' disks.
                type: string
              dnsPrefix:
                description: DNSPrefix is the first part of the API server's host
                  name. The default is the cluster's name.
                type: string
              dnsServiceIP:
                description: DNSServiceIP is the cluster DNS address, in the Cluster's
                  service range. The default ends in .10.
                type: string
              dockerBridgeCidr:
                description: DockerBridgeCIDR is ignored, with a warning. AKS nodes
                  run containerd, which needs no such range.
                type: string
              enablePreviewFeatures:
                description: |-
                  EnablePreviewFeatures manages the cluster and its pools through AKS's preview API. Patches can then set that API's
                  fields.
                type: boolean
              enableRBAC:
                description: EnableRBAC turns on Kubernetes' role-based access control.
                  The default is true.
                type: boolean
              extensions:
                description: Extensions lists the cluster extensions for Azure to
                  install.
                items:
                  description: AKSExtension is a cluster extension.
                  properties:
                    aksAssignedIdentityType:
                      description: AKSAssignedIdentityType is the type of the identity
                        that AKS gives the extension.
                      enum:
                      - SystemAssigned
                      - UserAssigned
                      type: string
                    autoUpgradeMinorVersion:
                      description: AutoUpgradeMinorVersion lets Azure upgrade the
                        extension. The default is true, unless version is set.
                      type: boolean
                    configurationProtectedSettings:
                      description: ConfigurationProtectedSettings names a Secret with
                        the extension's secret settings, one under each key.
                      properties:
                        name:
                          description: Name is the Secret's name. The Secret needs
                            the label aks.infrastructure.cluster.x-k8s.io/send-to-azure=true.
                          type: string
                      required:
                      - name
                      type: object
                    configurationSettings:
                      additionalProperties:
                        type: string
                      description: ConfigurationSettings holds the extension's own
                        settings.
                      type: object
                    extensionType:
                      description: ExtensionType is what to install, such as microsoft.flux.
                      type: string
                    identity:
                      description: Identity gives the extension resource an identity
                        of its own.
                      enum:
                      - SystemAssigned
                      type: string
                    name:
                      description: Name is the name of this installation of the extension.
                      type: string
                    plan:
                      description: Plan is the Marketplace offer, for an extension
                        that is bought there.
                      properties:
                        name:
                          description: Name is the plan's ID. The default is <control
                            plane>-<product>.
                          type: string
                        product:
                          description: Product is the offer's ID.
                          type: string
                        promotionCode:
                          description: PromotionCode is a code from the publisher.
                          type: string
                        publisher:
                          description: Publisher is the publisher's ID.
                          type: string
                        version:
                          description: Version is the plan's version.
                          type: string
                      type: object
                    releaseTrain:
                      description: ReleaseTrain is the release train that automatic
                        upgrades follow, such as Stable or Preview.
                      type: string
                    scope:
                      description: Scope says whether the extension is installed for
                        the whole cluster or for one namespace.
                      properties:
                        releaseNamespace:
                          description: ReleaseNamespace is the namespace that the
                            extension is installed in, if scopeType is Cluster.
                          type: string
                        scopeType:
                          description: ScopeType is Cluster or Namespace.
                          enum:
                          - Cluster
                          - Namespace
                          type: string
                        targetNamespace:
                          description: TargetNamespace is the namespace that the extension
                            is installed in, if scopeType is Namespace.
                          type: string
                      required:
                      - scopeType
                      type: object
                    version:
                      description: Version pins the extension to one version.
                      type: string
                  required:
                  - extensionType
                  - name
                  type: object
                type: array
              fleetsMember:
                description: FleetsMember joins the cluster to an existing fleet.
                properties:
                  group:
                    description: Group is the cluster's update group. The default
                      is "default".
                    type: string
                  managerName:
                    description: ManagerName is the fleet's name.
                    type: string
                  managerResourceGroup:
                    description: ManagerResourceGroup is the fleet's resource group,
                      in the cluster's subscription.
                    type: string
                  name:
                    description: Name is the cluster's name in the fleet. The default
                      is the Cluster's name.
                    type: string
                type: object
              flux:
                description: Flux lists Git repositories for Flux to apply to the
                  cluster. The provider installs the Flux extension for them.
                items:
                  description: Flux is one Git repository that Flux applies to the
                    cluster.
                  properties:
                    configurationProtectedSettings:
                      description: |-
                        ConfigurationProtectedSettings names a Secret with the credentials of a private repository, as base64 text under the
                        key httpsKey or sshPrivateKey.
                      properties:
                        name:
                          description: Name is the Secret's name. The Secret needs
                            the label aks.infrastructure.cluster.x-k8s.io/send-to-azure=true.
                          type: string
                      required:
                      - name
                      type: object
                    git:
                      description: Git is the Git repository to apply.
                      properties:
                        branch:
                          description: Branch is the branch to follow.
                          type: string
                        commit:
                          description: Commit pins a commit. You may also set the
                            branch that it is on.
                          type: string
                        httpsCACert:
                          description: HTTPSCACert is the CA certificate of the Git
                            server, as base64 text.
                          properties:
                            key:
                              description: Key is the key that holds the value.
                              type: string
                            name:
                              description: Name is the Secret's name. The Secret needs
                                the label aks.infrastructure.cluster.x-k8s.io/send-to-azure=true.
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        httpsUser:
                          description: HTTPSUser is the user name that goes with the
                            password or token in httpsKey.
                          type: string
                        localAuthRef:
                          description: LocalAuthRef names a Secret in the workload
                            cluster to sign in with. Azure never sees its content.
                          type: string
                        semver:
                          description: Semver is a range of versions. Flux follows
                            the newest tag in that range.
                          type: string
                        sshKnownHosts:
                          description: SSHKnownHosts holds the Git server's lines
                            from a known_hosts file.
                          type: string
                        syncIntervalInSeconds:
                          description: SyncIntervalInSeconds is the time between fetches.
                            Azure's default is 600.
                          format: int32
                          minimum: 1
                          type: integer
                        tag:
                          description: Tag is the tag to follow.
                          type: string
                        url:
                          description: URL is the repository's address. It starts
                            with https://, http://, ssh:// or git@.
                          type: string
                      required:
                      - url
                      type: object
                    kustomizations:
                      description: Kustomizations are the folders to apply. The default
                        is the repository's root.
                      items:
                        description: FluxKustomization is a folder of a repository.
                        properties:
                          dependsOn:
                            description: DependsOn names other kustomizations of the
                              same entry that must be ready first.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          name:
                            description: |-
                              Name is the kustomization's name. The default is the path with hyphens in place of slashes, or "root" for the
                              repository's root.
                            type: string
                          path:
                            description: Path is the folder. The default is the repository's
                              root.
                            type: string
                          prune:
                            description: |-
                              Prune deletes an object from the cluster when it is removed from the folder. All the folder's objects are deleted if
                              you remove this kustomization, or the entry of flux that holds it.
                            type: boolean
                          syncIntervalInSeconds:
                            description: SyncIntervalInSeconds is the time after which
                              an unchanged folder is applied again. Azure's default
                              is 600.
                            format: int32
                            minimum: 1
                            type: integer
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name is the configuration's name in Azure. The
                        names of its Flux objects in the cluster start with it.
                      type: string
                    namespace:
                      description: Namespace is the namespace of the configuration's
                        Flux objects. The default is flux-system.
                      type: string
                    scope:
                      description: Scope is Cluster, the default, or Namespace to
                        let the repository change only that namespace.
                      enum:
                      - Cluster
                      - Namespace
                      type: string
                  required:
                  - git
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              fqdnSubdomain:
                description: |-
                  FQDNSubdomain gives the API server a host name with no random part. Use it instead of dnsPrefix, in a private
                  cluster with a DNS zone of your own.
                type: string
              hostedSystemProfile:
                description: HostedSystemProfile has AKS run the system Nodes of an
                  Automatic cluster.
                properties:
                  enabled:
                    description: Enabled lets the cluster run without a System pool.
                      It is true for every new Automatic cluster.
                    type: boolean
                  nodeSubnetID:
                    description: |-
                      NodeSubnetID is the Azure ID of your own subnet for the Nodes that run workloads. Set it together with
                      systemNodeSubnetID and apiServerAccessProfile.subnetID. All three subnets must be in one network.
                    type: string
                  systemNodeSubnetID:
                    description: SystemNodeSubnetID is the Azure ID of another subnet,
                      for the system Nodes.
                    type: string
                type: object
              httpProxyConfig:
                description: HTTPProxyConfig sends the nodes' and Pods' outbound traffic
                  through a proxy. A change reimages every node.
                properties:
                  httpProxy:
                    description: HTTPProxy is the proxy's URL for HTTP.
                    type: string
                  httpsProxy:
                    description: HTTPSProxy is the proxy's URL for HTTPS.
                    type: string
                  noProxy:
                    description: NoProxy lists the hosts and ranges that are reached
                      directly.
                    items:
                      type: string
                    type: array
                  trustedCa:
                    description: TrustedCA is the proxy's CA certificate, as base64-encoded
                      PEM.
                    type: string
                type: object
              identity:
                description: Identity is the managed identity that the cluster acts
                  as in Azure. The default is a system-assigned one.
                properties:
                  create:
                    description: |-
                      Create tells the provider to create the identity, with the name <cluster>-control-plane. It is for the type
                      UserAssigned.
                    type: boolean
                  type:
                    description: Type is SystemAssigned (the default) or UserAssigned.
                    enum:
                    - SystemAssigned
                    - UserAssigned
                    type: string
                  userAssignedIdentityResourceID:
                    description: UserAssignedIdentityResourceID is the Azure ID of
                      an existing identity, for type UserAssigned.
                    type: string
                type: object
              identityRef:
                description: IdentityRef names the AzureClusterIdentity to sign in
                  with. Its namespace defaults to this object's.
                properties:
                  apiVersion:
                    description: API version of the referent.
                    type: string
                  fieldPath:
                    description: |-
                      If referring to a piece of an object instead of an entire object, this string
                      should contain a valid JSON/Go field access statement, such as desiredState.manifest.containers[2].
                      For example, if the object reference is to a container within a pod, this would take on a value like:
                      "spec.containers{name}" (where "name" refers to the name of the container that triggered
                      the event) or if no container name is specified "spec.containers[2]" (container with
                      index 2 in this pod). This syntax is chosen only to have some well-defined way of
                      referencing a part of an object.
                    type: string
                  kind:
                    description: |-
                      Kind of the referent.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
                    type: string
                  name:
                    description: |-
                      Name of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                    type: string
                  namespace:
                    description: |-
                      Namespace of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/
                    type: string
                  resourceVersion:
                    description: |-
                      Specific resourceVersion to which this reference is made, if any.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#concurrency-control-and-consistency
                    type: string
                  uid:
                    description: |-
                      UID of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#uids
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              ingressProfile:
                description: IngressProfile turns on AKS's managed ingress.
                properties:
                  gatewayAPI:
                    description: GatewayAPI installs Gateway API's CRDs.
                    properties:
                      installation:
                        description: Installation is Standard to install the CRDs
                          of the standard channel, or Disabled. The default is Disabled.
                        enum:
                        - Standard
                        - Disabled
                        type: string
                    type: object
                  webAppRouting:
                    description: WebAppRouting configures the application routing
                      add-on, which replaces HTTP application routing.
                    properties:
                      dnsZoneResourceIDs:
                        description: DNSZoneResourceIDs are the Azure IDs of the DNS
                          zones in which the add-on keeps records.
                        items:
                          type: string
                        maxItems: 5
                        type: array
                      enabled:
                        description: Enabled turns the add-on on.
                        type: boolean
                      gatewayAPIImplementations:
                        description: GatewayAPIImplementations chooses what serves
                          Gateways and HTTPRoutes.
                        properties:
                          appRoutingIstio:
                            description: AppRoutingIstio runs Istio as a Gateway controller,
                              without a service mesh.
                            properties:
                              mode:
                                description: Mode is Enabled or Disabled. The default
                                  is Disabled.
                                enum:
                                - Enabled
                                - Disabled
                                type: string
                            type: object
                        type: object
                      nginx:
                        description: NGINX configures the NGINX controller that serves
                          Ingresses.
                        properties:
                          defaultIngressControllerType:
                            description: |-
                              DefaultIngressControllerType gives the default controller an External or an Internal address. With None there is no
                              default controller. With AnnotationControlled, the default, the controller's object in the cluster decides.
                            enum:
                            - AnnotationControlled
                            - External
                            - Internal
                            - None
                            type: string
                        type: object
                      roles:
                        description: |-
                          Roles are granted to the add-on's identity, such as Key Vault Certificate User on a vault. The roles that it needs
                          on its DNS zones are granted automatically.
                        items:
                          description: RoleGrant is an Azure role on a scope.
                          properties:
                            role:
                              description: Role is the role's name, such as Key Vault
                                Secrets User, or its ID.
                              maxLength: 512
                              minLength: 1
                              type: string
                            scope:
                              description: Scope is the Azure ID of a resource, a
                                resource group or a subscription.
                              type: string
                          required:
                          - role
                          - scope
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - enabled
                    type: object
                type: object
              ipFamilies:
                description: |-
                  IPFamilies is [IPv4] or [IPv4, IPv6]. The default is both if the Cluster lists an IPv6 range. A cluster can
                  gain IPv6, but not lose it.
                items:
                  enum:
                  - IPv4
                  - IPv6
                  type: string
                type: array
              karpenter:
                description: |-
                  Karpenter prepares the cluster for a Karpenter that you install: its identity, settings and bootstrap token.
                  An empty object is enough. It needs the feature gate Karpenter.
                properties:
                  namespace:
                    description: Namespace is where Karpenter is installed, and where
                      its settings are kept. The default is kube-system.
                    type: string
                  nodeBootstrappingServerURL:
                    description: NodeBootstrappingServerURL is the server that configures
                      nodes if provisionMode is bootstrappingclient.
                    type: string
                  provisionMode:
                    description: |-
                      ProvisionMode says how nodes get their configuration. The default is aksscriptless, which is the only mode that
                      Karpenter supports when AKS does not host it.
                    enum:
                    - aksscriptless
                    - bootstrappingclient
                    type: string
                  serviceAccountName:
                    description: ServiceAccountName is the service account that may
                      sign in as Karpenter's identity. The default is karpenter-sa.
                    type: string
                  sigAccessTokenScope:
                    description: |-
                      SIGAccessTokenScope is the scope of the tokens for the shared image galleries. Only older releases of Karpenter read
                      it.
                    type: string
                  sigAccessTokenServerURL:
                    description: SIGAccessTokenServerURL is the server that issues
                      tokens for the shared image galleries.
                    type: string
                  sigSubscriptionID:
                    description: SIGSubscriptionID is the subscription that holds
                      the shared image galleries.
                    type: string
                  sshPublicKey:
                    description: |-
                      SSHPublicKey is a base64-encoded public key for Karpenter's nodes. The default is the cluster's key. If the cluster
                      has none, a key is generated and its private half is thrown away.
                    type: string
                  subnetID:
                    description: |-
                      SubnetID is the Azure ID of the subnet that Karpenter's nodes join, in the cluster's virtual network. The
                      default is the subnet of the first System pool.
                    type: string
                  useSIG:
                    description: UseSIG takes node images from AKS's shared image
                      galleries, and not from the community galleries.
                    type: boolean
                  vmMemoryOverheadPercent:
                    description: |-
                      VMMemoryOverheadPercent is the share of a VM's memory that Karpenter counts as unusable. Despite its name it
                      is a fraction, written in quotes. The default is "0.075".
                    type: string
                type: object
              kubeletUserAssignedIdentity:
                description: |-
                  KubeletUserAssignedIdentity is the Azure ID of the identity that the nodes pull images with. The cluster's own
                  identity must be user-assigned. Changing it replaces every node. It cannot be removed.
                type: string
              linuxProfile:
                description: LinuxProfile names the administrator account of Linux
                  nodes, to which sshPublicKey gives access.
                properties:
                  adminUsername:
                    description: AdminUsername is the name of the administrator account.
                      The default is azureuser.
                    type: string
                type: object
              loadBalancerProfile:
                description: LoadBalancerProfile configures the load balancer, if
                  outboundType is loadBalancer.
                properties:
                  allocatedOutboundPorts:
                    description: |-
                      AllocatedOutboundPorts is how many outbound ports each node gets. It is a multiple of 8, up to 64000. With 0, the
                      default, Azure decides.
                    format: int32
                    type: integer
                  backendPoolType:
                    description: BackendPoolType is NodeIPConfiguration (the default),
                      or NodeIP, which updates Services faster.
                    enum:
                    - NodeIPConfiguration
                    - NodeIP
                    type: string
                  countIPv6:
                    description: CountIPv6 is how many IPv6 addresses AKS makes for
                      a dual-stack cluster. The default is 1.
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                  enableMultipleStandardLoadBalancers:
                    description: EnableMultipleStandardLoadBalancers lets the cluster
                      spread its Services over several load balancers.
                    type: boolean
                  idleTimeoutInMinutes:
                    description: IdleTimeoutInMinutes is how long an idle connection
                      is kept, from 4 to 120. The default is 30.
                    format: int32
                    type: integer
                  managedOutboundIPs:
                    description: ManagedOutboundIPs is how many outbound addresses
                      AKS creates, from 1 to 100. The default is 1.
                    format: int32
                    type: integer
                  outboundIPPrefixes:
                    description: OutboundIPPrefixes are the Azure IDs of public IP
                      prefixes of your own.
                    items:
                      type: string
                    type: array
                  outboundIPs:
                    description: OutboundIPs are the Azure IDs of public IPs of your
                      own.
                    items:
                      type: string
                    type: array
                type: object
              loadBalancerSKU:
                description: LoadBalancerSKU must be Standard, because Azure has retired
                  Basic.
                enum:
                - Basic
                - Standard
                type: string
              location:
                description: Location is the Azure region, such as westeurope.
                type: string
              machineTemplate:
                description: MachineTemplate is empty. Cluster API expects the field,
                  but AKS's control plane has no Machines.
                type: object
              maintenanceConfigurations:
                description: MaintenanceConfigurations say when AKS may run its automatic
                  upgrades.
                items:
                  description: MaintenanceConfiguration confines one kind of maintenance
                    to a window.
                  properties:
                    maintenanceWindow:
                      description: MaintenanceWindow says when the maintenance may
                        start.
                      properties:
                        durationHours:
                          description: DurationHours is the window's length in hours.
                          format: int32
                          maximum: 24
                          minimum: 4
                          type: integer
                        notAllowedDates:
                          description: NotAllowedDates are days without maintenance.
                          items:
                            description: DateSpan is a run of days, both ends included.
                            properties:
                              end:
                                description: End is the last day.
                                format: date
                                type: string
                              start:
                                description: Start is the first day.
                                format: date
                                type: string
                            required:
                            - end
                            - start
                            type: object
                          type: array
                        schedule:
                          description: Schedule picks the days.
                          properties:
                            absoluteMonthly:
                              description: AbsoluteMonthly picks a date, such as the
                                15th.
                              properties:
                                dayOfMonth:
                                  description: DayOfMonth is the day of the month.
                                  format: int32
                                  maximum: 31
                                  minimum: 1
                                  type: integer
                                intervalMonths:
                                  description: IntervalMonths is the number of months
                                    between windows.
                                  format: int32
                                  maximum: 6
                                  minimum: 1
                                  type: integer
                              required:
                              - dayOfMonth
                              - intervalMonths
                              type: object
                            daily:
                              description: Daily opens the window every day, or every
                                few days.
                              properties:
                                intervalDays:
                                  description: IntervalDays is the number of days
                                    between windows.
                                  format: int32
                                  maximum: 7
                                  minimum: 1
                                  type: integer
                              required:
                              - intervalDays
                              type: object
                            relativeMonthly:
                              description: RelativeMonthly picks a day such as the
                                first Monday.
                              properties:
                                dayOfWeek:
                                  description: DayOfWeek is the day of the week.
                                  enum:
                                  - Sunday
                                  - Monday
                                  - Tuesday
                                  - Wednesday
                                  - Thursday
                                  - Friday
                                  - Saturday
                                  type: string
                                intervalMonths:
                                  description: IntervalMonths is the number of months
                                    between windows.
                                  format: int32
                                  maximum: 6
                                  minimum: 1
                                  type: integer
                                weekIndex:
                                  description: WeekIndex is the week of the month.
                                  enum:
                                  - First
                                  - Second
                                  - Third
                                  - Fourth
                                  - Last
                                  type: string
                              required:
                              - dayOfWeek
                              - intervalMonths
                              - weekIndex
                              type: object
                            weekly:
                              description: Weekly picks a day of the week.
                              properties:
                                dayOfWeek:
                                  description: DayOfWeek is the day of the week.
                                  enum:
                                  - Sunday
                                  - Monday
                                  - Tuesday
                                  - Wednesday
                                  - Thursday
                                  - Friday
                                  - Saturday
                                  type: string
                                intervalWeeks:
                                  description: IntervalWeeks is the number of weeks
                                    between windows.
                                  format: int32
                                  maximum: 4
                                  minimum: 1
                                  type: integer
                              required:
                              - dayOfWeek
                              - intervalWeeks
                              type: object
                          type: object
                        startDate:
                          description: StartDate is the first day on which the window
                            applies, such as "2027-01-31".
                          format: date
                          type: string
                        startTime:
                          description: StartTime is the time of day at which the window
                            opens, such as "02:30".
                          pattern: ^([01]\d|2[0-3]):[0-5]\d$
                          type: string
                        utcOffset:
                          description: UTCOffset is the time zone of the times and
                            dates, such as "+05:30". The default is UTC.
                          pattern: ^[-+]\d{2}:\d{2}$
                          type: string
                      required:
                      - durationHours
                      - schedule
                      - startTime
                      type: object
                    name:
                      description: |-
                        Name says which maintenance the window is for. Use aksManagedAutoUpgradeSchedule for upgradeChannel,
                        aksManagedNodeOSUpgradeSchedule for nodeOSUpgradeChannel, or default for AKS's own weekly releases.
                      enum:
                      - default
                      - aksManagedAutoUpgradeSchedule
                      - aksManagedNodeOSUpgradeSchedule
                      type: string
                  required:
                  - maintenanceWindow
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              management:
                description: Management says whether an existing cluster is taken
                  over, and what deleting this object does.
                properties:
                  drift:
                    description: |-
                      Drift says what happens when someone changes a declared setting in Azure. Correct, the default, reports the change
                      and puts the setting back. Report only reports it.
                    enum:
                    - Correct
                    - Report
                    type: string
                  mode:
                    description: |-
                      Mode says how existing Azure resources are treated. Create, the default, creates what is missing and takes over
                      nothing. Adopt takes over what exists. Observe only reads.
                    enum:
                    - Create
                    - Adopt
                    - Observe
                    type: string
                  onDelete:
                    description: |-
                      OnDelete says what deleting this object does in Azure. Delete removes the resources that the provider created or
                      adopted. Orphan leaves Azure untouched. Hold deletes nothing, and keeps the object waiting. The default is Delete in
                      mode Create, and otherwise Orphan.
                    enum:
                    - Delete
                    - Orphan
                    - Hold
                    type: string
                type: object
              metricsProfile:
                description: MetricsProfile turns on cost analysis.
                properties:
                  costAnalysis:
                    description: CostAnalysis shows costs by namespace in the portal.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              monitoring:
                description: Monitoring sends container logs and metrics to a Log
                  Analytics workspace.
                properties:
                  controlPlaneLogs:
                    description: ControlPlaneLogs sends the logs of the API server
                      and the rest of the control plane to the Log Analytics workspace.
                    properties:
                      categories:
                        description: Categories are the log categories to send, such
                          as kube-audit-admin and guard.
                        items:
                          type: string
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: set
                    required:
                    - categories
                    type: object
                  enabled:
                    description: Enabled turns Container insights on, which sends
                      container logs and inventory to the Log Analytics workspace.
                    type: boolean
                  logs:
                    description: Logs narrows what Container insights collects.
                    properties:
                      excludeNamespaces:
                        description: |-
                          ExcludeNamespaces lists namespaces to leave out of inventory, events and performance data. Azure still collects the
                          logs of their containers.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: set
                      streams:
                        description: Streams are the tables to fill. The default is
                          all of them.
                        items:
                          description: LogStream is a table of Container insights.
                          enum:
                          - ContainerInventory
                          - ContainerLog
                          - ContainerLogV2
                          - ContainerNodeInventory
                          - InsightsMetrics
                          - KubeEvents
                          - KubeMonAgentEvents
                          - KubeNodeInventory
                          - KubePodInventory
                          - KubePVInventory
                          - KubeServices
                          - Perf
                          type: string
                        type: array
                        x-kubernetes-list-type: set
                    type: object
                  prometheus:
                    description: Prometheus sends the cluster's metrics to managed
                      Prometheus.
                    properties:
                      workspaceResourceID:
                        description: |-
                          WorkspaceResourceID is the Azure ID of an existing Azure Monitor workspace, in any region. The default is a
                          workspace named <cluster>-metrics in the cluster's resource group. That one is created if it is missing, and the
                          provider never deletes it.
                        type: string
                    type: object
                  workspaceName:
                    description: |-
                      WorkspaceName is the name of the Log Analytics workspace. An existing workspace is used unchanged. A missing one is
                      created, and the provider never deletes it. The default is <cluster>-logs.
                    type: string
                  workspaceResourceGroup:
                    description: |-
                      WorkspaceResourceGroup is the workspace's resource group, which is created if it is missing. The default is the
                      cluster's resource group.
                    type: string
                  workspaceResourceID:
                    description: WorkspaceResourceID is the Azure ID of an existing
                      workspace, in place of a name and group.
                    type: string
                type: object
              name:
                description: Name is the AKS cluster's name. The default is this object's
                  name.
                type: string
              natGatewayProfile:
                description: NATGatewayProfile configures the NAT gateway, if outboundType
                  is managedNATGateway.
                properties:
                  idleTimeoutInMinutes:
                    description: IdleTimeoutInMinutes is how long an idle connection
                      is kept, from 4 (the default) to 120.
                    format: int32
                    type: integer
                  managedOutboundIPs:
                    description: ManagedOutboundIPs is how many outbound addresses
                      AKS creates, from 1 to 16. The default is 1.
                    format: int32
                    type: integer
                type: object
              networkDataplane:
                description: NetworkDataplane is azure (the default) or cilium. A
                  cluster can move to cilium, but not back.
                enum:
                - azure
                - cilium
                type: string
              networkPlugin:
                description: |-
                  NetworkPlugin gives Pods their addresses. The default is azure. The only change that AKS allows is from
                  kubenet to azure, together with networkPluginMode overlay.
                enum:
                - azure
                - kubenet
                - none
                type: string
              networkPluginMode:
                description: |-
                  NetworkPluginMode is overlay to take Pod addresses from the Cluster's pod range instead of the subnet. A cluster
                  with no network policy and no pod subnets can move to overlay, but not back.
                enum:
                - overlay
                type: string
              networkPolicy:
                description: |-
                  NetworkPolicy is the engine that enforces NetworkPolicy objects. The default is none, or cilium if networkDataplane
                  is cilium.
                enum:
                - azure
                - calico
                - cilium
                - none
                type: string
              nodeProvisioningProfile:
                description: NodeProvisioningProfile has AKS run Karpenter, which
                  creates nodes for pending Pods.
                properties:
                  defaultNodePools:
                    description: |-
                      DefaultNodePools is Auto (the default) to have AKS supply Karpenter NodePools, or None. Changing it to None
                      deletes those NodePools and their nodes.
                    enum:
                    - Auto
                    - None
                    type: string
                  mode:
                    description: Mode is Auto to have AKS run Karpenter, or Manual
                      to have all nodes come from pools.
                    enum:
                    - Auto
                    - Manual
                    type: string
                type: object
              nodeResourceGroupName:
                description: |-
                  NodeResourceGroupName is the resource group that AKS creates for the nodes. The default is
                  MC_<resourceGroupName>_<name>_<location>.
                type: string
              nodeResourceGroupProfile:
                description: NodeResourceGroupProfile can make the node resource group
                  read-only.
                properties:
                  restrictionLevel:
                    description: RestrictionLevel is Unrestricted (the default), or
                      ReadOnly to let only AKS change what is in the group.
                    enum:
                    - Unrestricted
                    - ReadOnly
                    type: string
                type: object
              oidcIssuerProfile:
                description: OIDCIssuerProfile publishes the keys that sign service
                  account tokens.
                properties:
                  enabled:
                    description: Enabled turns the issuer on. AKS cannot turn it off
                      again.
                    type: boolean
                type: object
              outboundType:
                description: |-
                  OutboundType says how nodes reach the internet. The default is loadBalancer, or userAssignedNATGateway if an
                  AzureCluster gives the node subnet a NAT gateway. Changing it breaks open connections.
                enum:
                - loadBalancer
                - managedNATGateway
                - userAssignedNATGateway
                - userDefinedRouting
                - none
                type: string
              powerState:
                description: |-
                  PowerState stops and starts the cluster. If it is not set and someone else stops the cluster, the cluster stays
                  stopped.
                properties:
                  code:
                    description: Code is Running or Stopped.
                    enum:
                    - Running
                    - Stopped
                    type: string
                  schedule:
                    description: Schedule stops and starts the cluster at set times.
                    properties:
                      start:
                        description: Start says when to start, as a cron expression
                          of five fields, such as "0 7 * * 1-5".
                        maxLength: 256
                        type: string
                      stop:
                        description: Stop says when to stop, as a cron expression
                          of five fields, such as "0 19 * * 1-5".
                        maxLength: 256
                        type: string
                      timeZone:
                        description: TimeZone is the schedule's time zone, such as
                          Europe/Berlin. The default is UTC.
                        maxLength: 64
                        type: string
                    required:
                    - start
                    - stop
                    type: object
                type: object
              publicNetworkAccess:
                description: PublicNetworkAccess is Enabled (the default), or Disabled
                  to shut the cluster off from public networks.
                enum:
                - Enabled
                - Disabled
                type: string
              resourceGroupName:
                description: |-
                  ResourceGroupName is the cluster's resource group, which is created if it is missing. The default is the
                  Cluster's name.
                type: string
              roleAssignments:
                description: |-
                  RoleAssignments says who grants the cluster's identities the roles that they need. With Automatic, the default, the
                  provider does. With Manual you do, and roles that were already granted stay. The system-assigned identity of an
                  adopted cluster gets a role on the subnet of virtualNetwork only if you set Automatic explicitly.
                enum:
                - Automatic
                - Manual
                type: string
              rotateCertificatesAfter:
                description: |-
                  RotateCertificatesAfter rotates the cluster's certificates once, after the given time. A rotation rolls every Node,
                  can take the cluster down for half an hour, and invalidates every kubeconfig. To rotate again, set a later time.
                format: date-time
                type: string
              schedulerProfile:
                description: SchedulerProfile configures the cluster's scheduler.
                properties:
                  upstream:
                    description: Upstream configures the standard Kubernetes scheduler.
                    properties:
                      schedulerConfigMode:
                        description: SchedulerConfigMode is Default, or ManagedByCRD
                          to take its configuration from an object in the cluster.
                        enum:
                        - Default
                        - ManagedByCRD
                        type: string
                    type: object
                type: object
              securityProfile:
                description: SecurityProfile turns on security features.
                properties:
                  azureKeyVaultKms:
                    description: AzureKeyVaultKms encrypts Secrets in etcd with a
                      Key Vault key.
                    properties:
                      enabled:
                        description: Enabled turns encryption on.
                        type: boolean
                      keyID:
                        description: KeyID is the key's URL, with its version.
                        type: string
                      keyVaultNetworkAccess:
                        description: KeyVaultNetworkAccess is Public (the default)
                          or Private.
                        enum:
                        - Public
                        - Private
                        type: string
                      keyVaultResourceID:
                        description: KeyVaultResourceID is the vault's Azure ID. Set
                          it only if keyVaultNetworkAccess is Private.
                        type: string
                    required:
                    - enabled
                    type: object
                  customCATrustCertificates:
                    description: CustomCATrustCertificates are CA certificates for
                      the Nodes to trust, each as base64-encoded PEM.
                    items:
                      type: string
                    maxItems: 10
                    type: array
                  defender:
                    description: Defender configures Microsoft Defender for Containers.
                    properties:
                      logAnalyticsWorkspaceResourceID:
                        description: LogAnalyticsWorkspaceResourceID is the Azure
                          ID of the workspace that Defender reports to.
                        type: string
                      securityGating:
                        description: SecurityGating checks images before they may
                          run.
                        properties:
                          allowSecretAccess:
                            description: AllowSecretAccess lets the gating agent read
                              the cluster's image pull Secrets.
                            type: boolean
                          enabled:
                            description: Enabled turns security gating on.
                            type: boolean
                          identities:
                            description: Identities lists the identities with which
                              the gating agent reads registries.
                            items:
                              description: SecurityGatingIdentity is what security
                                gating reads one registry with.
                              properties:
                                azureContainerRegistry:
                                  description: AzureContainerRegistry names the registry.
                                  type: string
                                identity:
                                  description: |-
                                    Identity is the managed identity for that registry. It needs a federated credential for the gating agent, and the
                                    right to pull images.
                                  properties:
                                    clientId:
                                      description: ClientID is the identity's client
                                        ID.
                                      type: string
                                    objectId:
                                      description: ObjectID is the identity's principal
                                        ID.
                                      type: string
                                    resourceId:
                                      description: ResourceID is the identity's Azure
                                        ID.
                                      type: string
                                  type: object
                              required:
                              - azureContainerRegistry
                              - identity
                              type: object
                            type: array
                        required:
                        - enabled
                        type: object
                      securityMonitoring:
                        description: SecurityMonitoring turns on Defender's threat
                          detection.
                        properties:
                          enabled:
                            description: Enabled turns the feature on.
                            type: boolean
                        required:
                        - enabled
                        type: object
                    required:
                    - securityMonitoring
                    type: object
                  imageCleaner:
                    description: ImageCleaner removes unused, vulnerable images from
                      nodes.
                    properties:
                      enabled:
                        description: Enabled turns the image cleaner on.
                        type: boolean
                      intervalHours:
                        description: IntervalHours is the number of hours between
                          scans.
                        format: int32
                        maximum: 2160
                        minimum: 24
                        type: integer
                    required:
                    - enabled
                    type: object
                  workloadIdentity:
                    description: WorkloadIdentity lets Pods sign in to Entra ID. It
                      needs oidcIssuerProfile.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              serviceMeshProfile:
                description: ServiceMeshProfile turns on the Istio service mesh.
                properties:
                  istio:
                    description: Istio configures the mesh.
                    properties:
                      certificateAuthority:
                        description: CertificateAuthority replaces the mesh's self-signed
                          root. It can be chosen only when the mesh is turned on.
                        properties:
                          plugin:
                            description: |-
                              Plugin takes the mesh's certificates from a key vault. The add-on azureKeyvaultSecretsProvider must be allowed to
                              read that vault.
                            properties:
                              certChainObjectName:
                                description: CertChainObjectName names the chain from
                                  the intermediate certificate to the root.
                                type: string
                              certObjectName:
                                description: CertObjectName names the intermediate
                                  certificate.
                                type: string
                              keyObjectName:
                                description: KeyObjectName names the private key of
                                  the intermediate certificate.
                                type: string
                              keyVaultId:
                                description: KeyVaultID is the vault's Azure ID.
                                type: string
                              rootCertObjectName:
                                description: RootCertObjectName names the root certificate.
                                type: string
                            required:
                            - certChainObjectName
                            - certObjectName
                            - keyObjectName
                            - keyVaultId
                            - rootCertObjectName
                            type: object
                        type: object
                      components:
                        description: Components are the optional parts of the mesh.
                        properties:
                          egressGateways:
                            description: EgressGateways send the mesh's traffic out
                              through a Gateway pool.
                            items:
                              description: IstioEgressGateway sends traffic out of
                                the mesh.
                              properties:
                                enabled:
                                  description: Enabled turns the gateway on.
                                  type: boolean
                                gatewayConfigurationName:
                                  description: |-
                                    GatewayConfigurationName names a StaticGatewayConfiguration in the gateway's namespace. An enabled gateway needs
                                    one.
                                  type: string
                                name:
                                  description: Name is the gateway's name.
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  type: string
                                namespace:
                                  description: Namespace is the namespace that the
                                    gateway runs in. The default is aks-istio-egress.
                                  type: string
                              required:
                              - enabled
                              - name
                              type: object
                            type: array
                          ingressGateways:
                            description: IngressGateways let traffic into the mesh.
                              There is at most one of each mode.
                            items:
                              description: IstioIngressGateway lets traffic into the
                                mesh.
                              properties:
                                enabled:
                                  description: Enabled turns the gateway on.
                                  type: boolean
                                mode:
                                  description: Mode is External for a public address,
                                    or Internal for one in the nodes' network.
                                  enum:
                                  - External
                                  - Internal
                                  type: string
                              required:
                              - enabled
                              - mode
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - mode
                            x-kubernetes-list-type: map
                          proxyRedirectionMechanism:
                            description: |-
                              ProxyRedirectionMechanism says how a Pod's traffic is redirected to its sidecar. InitContainers uses privileged init
                              containers, and CNIChaining needs none.
                            enum:
                            - InitContainers
                            - CNIChaining
                            type: string
                        type: object
                      revisions:
                        description: |-
                          Revisions are the versions of Istio that run, each of the form asm-1-<minor>. To upgrade, add the next one, move
                          your workloads to it, and remove the first. By default AKS chooses one.
                        items:
                          pattern: ^asm-\d{1,3}-\d{1,3}$
                          type: string
                        maxItems: 2
                        type: array
                    type: object
                  mode:
                    description: Mode is Istio to install the mesh, or Disabled.
                    enum:
                    - Istio
                    - Disabled
                    type: string
                required:
                - mode
                type: object
              servicePrincipalProfile:
                description: |-
                  ServicePrincipalProfile makes the cluster act as a service principal. Removing it moves the cluster to a managed
                  identity, which cannot be undone.
                properties:
                  clientID:
                    description: ClientID is the application's client ID.
                    type: string
                  secret:
                    description: Secret names the Secret that holds the application's
                      password.
                    properties:
                      key:
                        description: Key is the key that holds the value.
                        type: string
                      name:
                        description: Name is the Secret's name. The Secret needs the
                          label aks.infrastructure.cluster.x-k8s.io/send-to-azure=true.
                        type: string
                    required:
                    - key
                    - name
                    type: object
                type: object
              sku:
                description: SKU is the kind of cluster, and its pricing tier.
                properties:
                  name:
                    description: |-
                      Name is Base (the default), or Automatic to have AKS choose the network, the Nodes and most features. A
                      cluster cannot become Automatic later.
                    enum:
                    - Base
                    - Automatic
                    type: string
                  tier:
                    description: |-
                      Tier is Free, Standard or Premium. The default is Free, or Standard for Automatic. Paid is an older name for
                      Standard.
                    enum:
                    - Free
                    - Paid
                    - Standard
                    - Premium
                    type: string
                type: object
              sshPublicKey:
                description: |-
                  SSHPublicKey is a base64-encoded public key for the nodes' administrator. If it is empty, the nodes have no key. A
                  key cannot be removed. With enablePreviewFeatures you can add or change it later, and each node gets the new key
                  when it is next reimaged.
                type: string
              staticEgressGatewayProfile:
                description: |-
                  StaticEgressGatewayProfile lets chosen Pods send outbound traffic from fixed addresses, through pools of mode
                  Gateway.
                properties:
                  enabled:
                    description: Enabled turns the feature on.
                    type: boolean
                required:
                - enabled
                type: object
              storageProfile:
                description: StorageProfile says which storage drivers AKS runs. Volumes
                  stop working when their driver is turned off.
                properties:
                  blobCSIDriver:
                    description: BlobCSIDriver serves Azure Blob storage.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  diskCSIDriver:
                    description: DiskCSIDriver serves Azure disks. It is on by default.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  fileCSIDriver:
                    description: FileCSIDriver serves Azure Files. It is on by default.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  snapshotController:
                    description: SnapshotController takes volume snapshots. It is
                      on by default.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              subscriptionID:
                description: SubscriptionID is the Azure subscription. The default
                  is the manager's AZURE_SUBSCRIPTION_ID.
                type: string
              supportPlan:
                description: |-
                  SupportPlan is KubernetesOfficial (the default), or AKSLongTermSupport to keep a version for a second year,
                  which needs the Premium tier.
                enum:
                - KubernetesOfficial
                - AKSLongTermSupport
                type: string
              trustedAccessRoleBindings:
                description: TrustedAccessRoleBindings let other Azure services, such
                  as Backup, reach the API server.
                items:
                  description: TrustedAccessRoleBinding lets another Azure service
                    into the cluster.
                  properties:
                    name:
                      description: Name is the binding's name.
                      type: string
                    roles:
                      description: |-
                        Roles are the roles that the resource gets, such as Microsoft.DataProtection/backupVaults/backup-operator. They must
                        be roles of the resource's type.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sourceResourceId:
                      description: SourceResourceID is the Azure ID of the resource
                        that gets access, such as a backup vault.
                      type: string
                  required:
                  - name
                  - roles
                  - sourceResourceId
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              upgradeSettings:
                description: UpgradeSettings lets you force an upgrade that AKS's
                  checks would stop.
                properties:
                  overrideSettings:
                    description: OverrideSettings turn off AKS's upgrade checks for
                      a limited time.
                    properties:
                      forceUpgrade:
                        description: |-
                          ForceUpgrade upgrades even if removed APIs are still in use, and drains Nodes even if a disruption budget forbids
                          it.
                        type: boolean
                      until:
                        description: Until is when the override ends, such as "2030-01-31T00:00:00Z".
                          An upgrade that has started by then stays forced.
                        format: date-time
                        type: string
                    type: object
                type: object
              version:
                description: |-
                  Version is the lowest Kubernetes version to run, in the form v1.<minor>.<patch>. Raising it upgrades the control
                  plane. Each pool takes its version from its MachinePool, unless the cluster has an upgrade channel.
                type: string
              virtualNetwork:
                description: |-
                  VirtualNetwork is the network that the nodes join, unless the Cluster's infrastructure is an AzureCluster. A missing
                  network or subnet is created. An existing one is used unchanged, unless the provider created or adopted it.
                properties:
                  cidrBlock:
                    description: |-
                      CIDRBlock is the network's address range, which can grow but not move. The default is 10.0.0.0/8. It is
                      10.224.0.0/12 for an overlay cluster that leaves out spec.virtualNetwork.
                    type: string
                  managedByAKS:
                    description: |-
                      ManagedByAKS lets AKS create the network, in the node resource group. The other fields of virtualNetwork must then
                      be empty. If virtualNetwork is left out, this is implied for an Automatic cluster and for outboundType
                      managedNATGateway.
                    type: boolean
                  name:
                    description: Name is the network's name. The default is the AKS
                      cluster's name.
                    type: string
                  resourceGroup:
                    description: ResourceGroup is the network's resource group. The
                      default is the cluster's resource group.
                    type: string
                  subnet:
                    description: Subnet is the subnet that the nodes join.
                    properties:
                      cidrBlock:
                        description: |-
                          CIDRBlock is the subnet's address range, which can grow but not move. The default is 10.240.0.0/16. It is
                          10.224.0.0/16 for an overlay cluster that leaves out the whole subnet.
                        type: string
                      name:
                        description: Name is the subnet's name. The default is the
                          AKS cluster's name.
                        type: string
                      privateEndpoints:
                        description: PrivateEndpoints give other resources an address
                          in the subnet.
                        items:
                          description: PrivateEndpoint gives a resource an address
                            in a subnet.
                          properties:
                            applicationSecurityGroups:
                              description: ApplicationSecurityGroups are the Azure
                                IDs of groups for the endpoint to join.
                              items:
                                type: string
                              type: array
                            customNetworkInterfaceName:
                              description: CustomNetworkInterfaceName names the endpoint's
                                network interface.
                              type: string
                            location:
                              description: Location is the endpoint's region, which
                                must be that of the virtual network. The default is
                                the cluster's region.
                              type: string
                            manualApproval:
                              description: |-
                                ManualApproval asks the resource's owner to approve the connection. The condition PrivateEndpointsApproved shows
                                whether they have. Nothing else waits for the approval.
                              type: boolean
                            name:
                              description: Name is the endpoint's name. The endpoint
                                is in the cluster's resource group.
                              type: string
                            privateDNS:
                              description: |-
                                PrivateDNS says who makes the resource's name resolve to the endpoint. With Automatic, the default, the provider
                                creates a private DNS zone, its link to the network and a zone group. With Manual you do. An endpoint that was
                                adopted, or created by a release without this field, gets these only if you set Automatic explicitly.
                              enum:
                              - Automatic
                              - Manual
                              type: string
                            privateDNSZoneIDs:
                              description: |-
                                PrivateDNSZoneIDs are the Azure IDs of up to five existing zones, such as those of a hub network, in any
                                subscription. By default the provider creates a zone for each well-known group ID.
                              items:
                                type: string
                              type: array
                            privateIPAddresses:
                              description: PrivateIPAddresses are static addresses
                                in the subnet, one for each group ID, in order.
                              items:
                                type: string
                              type: array
                            privateLinkServiceConnections:
                              description: PrivateLinkServiceConnections say which
                                resource the endpoint leads to.
                              items:
                                description: PrivateLinkServiceConnection is the far
                                  end of a private endpoint.
                                properties:
                                  groupIDs:
                                    description: GroupIDs are the parts of the resource
                                      to reach, such as blob or vault.
                                    items:
                                      type: string
                                    type: array
                                  memberNames:
                                    description: |-
                                      MemberNames say which member of the group takes each of privateIPAddresses. The default is the group ID, which is
                                      right for storage accounts. For a key vault, use "default".
                                    items:
                                      type: string
                                    type: array
                                  name:
                                    description: Name is the connection's name. The
                                      default is the endpoint's name followed by the
                                      connection's number.
                                    type: string
                                  privateLinkServiceID:
                                    description: PrivateLinkServiceID is the resource's
                                      Azure ID, or a private link service's alias.
                                    type: string
                                  requestMessage:
                                    description: RequestMessage is shown to whoever
                                      approves the connection.
                                    maxLength: 140
                                    type: string
                                type: object
                              type: array
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      serviceEndpoints:
                        description: ServiceEndpoints route traffic to Azure services
                          over Azure's backbone.
                        items:
                          description: ServiceEndpoint routes a subnet's traffic to
                            an Azure service over Azure's backbone.
                          properties:
                            locations:
                              description: Locations are the service's regions, or
                                * for all. By default Azure chooses them.
                              items:
                                type: string
                              type: array
                            service:
                              description: Service is a name such as Microsoft.Storage.
                              type: string
                          required:
                          - service
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - service
                        x-kubernetes-list-type: map
                    type: object
                type: object
              windowsProfile:
                description: WindowsProfile configures Windows nodes and their administrator
                  account. A cluster with Windows pools needs it.
                properties:
                  adminPassword:
                    description: |-
                      AdminPassword names the Secret that holds the password, which has 14 to 123 characters. If it is left out, AKS
                      generates a password.
                    properties:
                      key:
                        description: Key is the key that holds the value.
                        type: string
                      name:
                        description: Name is the Secret's name. The Secret needs the
                          label aks.infrastructure.cluster.x-k8s.io/send-to-azure=true.
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  adminUsername:
                    description: AdminUsername is the administrator's name.
                    type: string
                  enableCSIProxy:
                    description: EnableCSIProxy lets storage drivers work on Windows
                      Nodes. The default is true.
                    type: boolean
                  gmsaProfile:
                    description: GMSAProfile lets Windows Pods sign in to Active Directory
                      with group managed service accounts.
                    properties:
                      dnsServer:
                        description: |-
                          DNSServer is the domain's DNS server. Set it together with rootDomainName, or leave both out if the network already
                          uses that server.
                        type: string
                      enabled:
                        description: Enabled turns on group managed service accounts.
                        type: boolean
                      rootDomainName:
                        description: RootDomainName is the domain's name.
                        type: string
                    required:
                    - enabled
                    type: object
                  licenseType:
                    description: LicenseType is Windows_Server to claim the Azure
                      Hybrid Benefit. The default is None.
                    enum:
                    - None
                    - Windows_Server
                    type: string
                type: object
              workloadAutoScalerProfile:
                description: WorkloadAutoScalerProfile turns on the autoscalers of
                  Pods.
                properties:
                  keda:
                    description: KEDA scales workloads by events, such as the length
                      of a queue.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                  verticalPodAutoscaler:
                    description: VerticalPodAutoscaler adjusts the resources that
                      Pods request.
                    properties:
                      enabled:
                        description: Enabled turns the feature on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              workloadIdentities:
                description: WorkloadIdentities give service accounts of the cluster
                  an identity in Azure, with roles.
                items:
                  description: AKSWorkloadIdentity is a managed identity that the
                    Pods of one service account sign in as.
                  properties:
                    name:
                      description: Name is the last part of the managed identity's
                        name, which is <cluster>-<name>.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    roles:
                      description: Roles are given to the identity.
                      items:
                        description: RoleGrant is an Azure role on a scope.
                        properties:
                          role:
                            description: Role is the role's name, such as Key Vault
                              Secrets User, or its ID.
                            maxLength: 512
                            minLength: 1
                            type: string
                          scope:
                            description: Scope is the Azure ID of a resource, a resource
                              group or a subscription.
                            type: string
                        required:
                        - role
                        - scope
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    serviceAccount:
                      description: ServiceAccount is the service account that may
                        sign in as the identity.
                      properties:
                        create:
                          description: |-
                            Create tells the provider to create the service account, annotated with the identity's client ID. Its namespace is
                            created too, if it is missing.
                          type: boolean
                        name:
                          description: Name is the service account's name.
                          type: string
                        namespace:
                          description: Namespace is the service account's namespace.
                          type: string
                      required:
                      - name
                      - namespace
                      type: object
                  required:
                  - name
                  - serviceAccount
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            type: object
          status:
            default: {}
            description: AzureManagedControlPlaneStatus reports on an AKS cluster.
            properties:
              availableUpgrades:
                description: |-
                  AvailableUpgrades lists the versions that the cluster can be upgraded to now, oldest first. It is empty if there are
                  none, and absent until they have been read from Azure.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              changes:
                description: |-
                  Changes lists the upgrades, rolls, replacements and node image upgrades that have not finished. It is set while the
                  cluster has a change window or belongs to an AzureRollout.
                properties:
                  health:
                    description: Health is Healthy, Progressing, Unhealthy, Failed,
                      Unknown or Inactive.
                    type: string
                  message:
                    description: Message gives the cause, unless the cluster is Healthy
                      or Progressing.
                    type: string
                  pending:
                    description: Pending lists the changes of the control plane and
                      of its pools that have not finished.
                    items:
                      description: Change is an upgrade, a roll, a replacement or
                        a node image upgrade that the manifests ask for.
                      properties:
                        begun:
                          description: Begun is true once neither the change window
                            nor a rollout holds the change back.
                          type: boolean
                        description:
                          description: Description says what is to happen.
                          type: string
                        id:
                          description: |-
                            ID has the form <pool>/<type>/<hash of the new values>, with no pool for the control plane. Clusters that get the
                            same edit have the same ID.
                          type: string
                        version:
                          description: Version is the Kubernetes version that an upgrade
                            leads to.
                          type: string
                      required:
                      - description
                      - id
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  windowClosed:
                    description: WindowClosed is true while the change window keeps
                      some of those from beginning.
                    type: boolean
                required:
                - health
                type: object
              conditions:
                description: Conditions say what is happening and what is awaited.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              drift:
                description: Drift lists the declared settings that have been changed
                  in Azure.
                items:
                  description: Drift is a declared setting that has been changed in
                    Azure.
                  properties:
                    declared:
                      description: Declared is the manifest's value, as JSON.
                      type: string
                    live:
                      description: Live is Azure's value, as JSON. It is empty if
                        Azure has none.
                      type: string
                    path:
                      description: Path is the setting, such as apiServerAccessProfile.authorizedIPRanges.
                      type: string
                    resource:
                      description: Resource is the Azure ID of the resource that has
                        the setting.
                      type: string
                  required:
                  - path
                  - resource
                  type: object
                type: array
              externalManagedControlPlane:
                description: ExternalManagedControlPlane tells Cluster API that the
                  control plane has no Machines.
                type: boolean
              identity:
                description: Identity is the managed identity that the cluster acts
                  as.
                properties:
                  clientID:
                    description: ClientID is the ID that the identity signs in with.
                      AKS does not report it for a system-assigned identity.
                    type: string
                  principalID:
                    description: PrincipalID is the ID to use when you assign roles
                      to the identity.
                    type: string
                  resourceID:
                    description: ResourceID is the Azure ID of a user-assigned identity.
                    type: string
                type: object
              initialization:
                description: Initialization is read by Cluster API.
                properties:
                  controlPlaneInitialized:
                    description: ControlPlaneInitialized becomes true when the cluster
                      first has a kubeconfig, and then stays true.
                    type: boolean
                type: object
              karpenter:
                description: Karpenter is set once a self-hosted Karpenter has its
                  settings.
                properties:
                  bootstrapTokenExpiration:
                    description: BootstrapTokenExpiration is when the token in the
                      settings expires. It is replaced a week earlier.
                    format: date-time
                    type: string
                  helmValuesConfigMap:
                    description: HelmValuesConfigMap is the namespace and name of
                      the workload cluster's ConfigMap with the chart's values.
                    type: string
                  identity:
                    description: Identity is the managed identity that Karpenter signs
                      in as.
                    properties:
                      clientID:
                        description: ClientID is the ID that the identity signs in
                          with. AKS does not report it for a system-assigned identity.
                        type: string
                      principalID:
                        description: PrincipalID is the ID to use when you assign
                          roles to the identity.
                        type: string
                      resourceID:
                        description: ResourceID is the Azure ID of a user-assigned
                          identity.
                        type: string
                    type: object
                  settingsSecret:
                    description: SettingsSecret is the namespace and name of the workload
                      cluster's Secret with Karpenter's settings.
                    type: string
                type: object
              kubeletIdentity:
                description: KubeletIdentity is the managed identity that the nodes
                  pull images with.
                properties:
                  clientID:
                    description: ClientID is the ID that the identity signs in with.
                      AKS does not report it for a system-assigned identity.
                    type: string
                  principalID:
                    description: PrincipalID is the ID to use when you assign roles
                      to the identity.
                    type: string
                  resourceID:
                    description: ResourceID is the Azure ID of a user-assigned identity.
                    type: string
                type: object
              lastOperations:
                description: LastOperations reports the latest stop, start, certificate
                  rotation and abort.
                items:
                  description: LastOperation is the latest operation of one kind that
                    was asked for.
                  properties:
                    message:
                      description: Message is Azure's error, or why the operation
                        was skipped.
                      type: string
                    name:
                      description: Name is Azure's name for the operation, such as
                        rotateClusterCertificates or upgradeNodeImageVersion.
                      type: string
                    request:
                      description: Request is the value that asked for the operation,
                        such as the time in the spec.
                      type: string
                    state:
                      description: State is Running, Succeeded, Failed, Canceled,
                        Skipped, or Pending while it is still to be tried again.
                      type: string
                    time:
                      description: Time is when the operation reached that state.
                      format: date-time
                      type: string
                  required:
                  - name
                  - state
                  - time
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              nodeResourceGroupName:
                description: NodeResourceGroupName is the group that holds the nodes.
                type: string
              observedGeneration:
                default: -1
                description: ObservedGeneration is the generation that the Ready condition
                  is about. It is -1 until the provider has seen the object.
                format: int64
                type: integer
              oidcIssuerProfile:
                description: OIDCIssuerProfile is set when the issuer is on.
                properties:
                  issuerURL:
                    description: IssuerURL is the issuer to name in federated credentials.
                    type: string
                type: object
              powerState:
                description: PowerState says whether the cluster runs.
                properties:
                  code:
                    description: Code is Running or Stopped. A cluster counts as Stopped
                      from the beginning of its stop to the end of its start.
                    type: string
                  declared:
                    description: Declared is the state that spec.powerState asks for
                      now, if that is set.
                    type: string
                  lastStartTime:
                    description: LastStartTime is when the provider last saw a start
                      after a stop that the spec had asked for.
                    format: date-time
                    type: string
                  nextStart:
                    description: NextStart is the time of the next scheduled start.
                    format: date-time
                    type: string
                  nextStop:
                    description: NextStop is the time of the next planned stop, if
                      there is one.
                    format: date-time
                    type: string
                required:
                - code
                type: object
              ready:
                description: Ready equals the Available condition.
                type: boolean
              resourceID:
                description: ResourceID is the cluster's Azure ID, once it exists.
                type: string
              support:
                description: Support says how long AKS supports that version.
                properties:
                  asOf:
                    description: AsOf is the date of the provider's table of support
                      dates.
                    format: date
                    type: string
                  endDate:
                    description: EndDate is the version's last day under the cluster's
                      support plan.
                    format: date
                    type: string
                  message:
                    description: |-
                      Message says what to do if support ends soon or has ended. It also warns if the provider's table of support dates is
                      old.
                    type: string
                  retirements:
                    description: Retirements are the features in use whose end AKS
                      has announced, the earliest first.
                    items:
                      description: Retirement is the end of AKS's support for a feature,
                        or for the version of a pool that lags behind.
                      properties:
                        agentPools:
                          description: AgentPools names the pools that use the feature,
                            if it is a feature of pools.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: set
                        endDate:
                          description: EndDate is the feature's last day of support.
                          format: date
                          type: string
                        feature:
                          description: Feature is the feature's name.
                          type: string
                        remedy:
                          description: Remedy says what to move to.
                          type: string
                      required:
                      - feature
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - feature
                    x-kubernetes-list-type: map
                  state:
                    description: 'State says whether AKS supports the control plane''s
                      version: Supported, LongTermSupport, Unsupported or Unknown.'
                    enum:
                    - Supported
                    - LongTermSupport
                    - Unsupported
                    - Unknown
                    type: string
                type: object
              undeclaredPools:
                description: UndeclaredPools are the cluster's agent pools that no
                  AzureManagedMachinePool declares. They are never touched.
                items:
                  description: UndeclaredPool is an agent pool that no manifest declares.
                  properties:
                    mode:
                      description: Mode is System or User.
                      type: string
                    name:
                      description: Name is the pool's name in Azure.
                      type: string
                  required:
                  - name
                  type: object
                type: array
              version:
                description: Version is the Kubernetes version that the control plane
                  runs.
                type: string
              versions:
                description: Versions holds the same version, in the form that Cluster
                  API prefers. AKS does not say how many replicas run it.
                items:
                  description: StatusVersion groups version-related status information.
                  properties:
                    replicas:
                      description: replicas is the number of replicas at this version.
                      format: int32
                      minimum: 1
                      type: integer
                    version:
                      description: version is the Kubernetes version.
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - version
                  type: object
                maxItems: 100
                minItems: 1
                type: array
                x-kubernetes-list-map-keys:
                - version
                x-kubernetes-list-type: map
              workloadIdentities:
                description: WorkloadIdentities lists the identities of spec.workloadIdentities
                  that exist in Azure.
                items:
                  description: WorkloadIdentityStatus has the IDs that Azure gave
                    a workload identity.
                  properties:
                    clientID:
                      description: ClientID is the ID that the identity signs in with.
                        AKS does not report it for a system-assigned identity.
                      type: string
                    name:
                      description: Name is the entry's name in spec.workloadIdentities.
                      type: string
                    principalID:
                      description: PrincipalID is the ID to use when you assign roles
                        to the identity.
                      type: string
                    resourceID:
                      description: ResourceID is the Azure ID of a user-assigned identity.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
