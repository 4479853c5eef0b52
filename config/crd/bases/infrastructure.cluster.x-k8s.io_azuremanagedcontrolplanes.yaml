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
              additionalTags:
                additionalProperties:
                  type: string
                description: AdditionalTags go on the cluster, and on the resource
                  group and virtual network if those are ours.
                type: object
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
              dnsPrefix:
                description: DNSPrefix starts the API server's host name. The default
                  is the cluster's name.
                type: string
              dnsServiceIP:
                description: DNSServiceIP is the cluster DNS address, in the Cluster's
                  service range. The default ends in .10.
                type: string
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
              location:
                description: Location is the Azure region, such as westeurope.
                type: string
              management:
                description: Management says whether an existing cluster is taken
                  over, and what deleting this object does.
                properties:
                  mode:
                    description: |-
                      Mode is Create (the default: make what is missing, and take over nothing), Adopt (take over what
                      exists) or Observe (only read).
                    enum:
                    - Create
                    - Adopt
                    - Observe
                    type: string
                  onDelete:
                    description: |-
                      OnDelete is Delete (remove what is ours from Azure), Orphan (leave Azure untouched) or Hold (delete
                      nothing, and wait). The default is Delete in mode Create, and otherwise Orphan.
                    enum:
                    - Delete
                    - Orphan
                    - Hold
                    type: string
                type: object
              name:
                description: Name is the AKS cluster's name. The default is this object's
                  name.
                type: string
              networkPlugin:
                description: NetworkPlugin gives Pods their addresses. The default
                  is azure.
                enum:
                - azure
                - kubenet
                - none
                type: string
              networkPluginMode:
                description: NetworkPluginMode overlay takes Pod addresses from the
                  Cluster's pod range, and not from the subnet.
                enum:
                - overlay
                type: string
              nodeResourceGroupName:
                description: |-
                  NodeResourceGroupName is the group that AKS creates for the nodes. The default is
                  MC_<resourceGroupName>_<name>_<location>.
                type: string
              oidcIssuerProfile:
                description: OIDCIssuerProfile publishes the keys that sign service
                  account tokens.
                properties:
                  enabled:
                    description: Enabled turns the issuer on. AKS cannot turn it off
                      again.
                    type: boolean
                type: object
              resourceGroupName:
                description: |-
                  ResourceGroupName is the cluster's resource group, which is created if it is missing. The default is the
                  Cluster's name.
                type: string
              sku:
                description: SKU is the control plane's pricing tier.
                properties:
                  tier:
                    description: Tier is Free (the default) or Standard. Paid is an
                      older name for Standard.
                    enum:
                    - Free
                    - Paid
                    - Standard
                    type: string
                type: object
              sshPublicKey:
                description: SSHPublicKey is a base64-encoded public key for the nodes'
                  administrator. Empty means no key.
                type: string
              subscriptionID:
                description: SubscriptionID is the Azure subscription. The default
                  is the manager's AZURE_SUBSCRIPTION_ID.
                type: string
              version:
                description: |-
                  Version is the lowest Kubernetes version to run, such as v1.34.2. Raising it upgrades the control plane
                  alone; each pool follows its MachinePool.
                type: string
              virtualNetwork:
                description: |-
                  VirtualNetwork is the network that the nodes join. What is missing is created; what exists and is not ours
                  is used as it is.
                properties:
                  cidrBlock:
                    description: CIDRBlock is the network's address range. The default
                      is 10.0.0.0/8.
                    type: string
                  name:
                    description: Name defaults to the AKS cluster's name.
                    type: string
                  resourceGroup:
                    description: ResourceGroup defaults to the cluster's.
                    type: string
                  subnet:
                    description: Subnet is where the nodes go.
                    properties:
                      cidrBlock:
                        description: CIDRBlock is the subnet's address range. The
                          default is 10.240.0.0/16.
                        type: string
                      name:
                        description: Name defaults to the AKS cluster's name.
                        type: string
                    type: object
                type: object
            type: object
          status:
            description: AzureManagedControlPlaneStatus reports on an AKS cluster.
            properties:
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
              externalManagedControlPlane:
                description: ExternalManagedControlPlane tells Cluster API that the
                  control plane has no Machines.
                type: boolean
              initialization:
                description: Initialization is read by Cluster API.
                properties:
                  controlPlaneInitialized:
                    description: ControlPlaneInitialized turns true once, when the
                      API server first has a kubeconfig.
                    type: boolean
                type: object
              nodeResourceGroupName:
                description: NodeResourceGroupName is the group that holds the nodes.
                type: string
              oidcIssuerProfile:
                description: OIDCIssuerProfile is set when the issuer is on.
                properties:
                  issuerURL:
                    description: IssuerURL is the issuer to name in federated credentials.
                    type: string
                type: object
              ready:
                description: Ready equals the Available condition.
                type: boolean
              resourceID:
                description: ResourceID is the cluster's Azure ID, once it exists.
                type: string
              version:
                description: Version is the Kubernetes version that the control plane
                  runs.
                type: string
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
