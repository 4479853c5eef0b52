---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    cluster.x-k8s.io/v1beta2: v1beta1
    clusterctl.cluster.x-k8s.io/move-hierarchy: "true"
  name: azurerollouts.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: AzureRollout
    listKind: AzureRolloutList
    plural: azurerollouts
    singular: azurerollout
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          AzureRollout holds back the upgrades, rolls, replacements and node image upgrades of the Clusters in its namespace, so that
          they happen stage by stage. It needs the feature gate Rollout.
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
            description: AzureRolloutSpec sorts the Clusters of a namespace into stages.
            properties:
              paused:
                description: Paused keeps further clusters from beginning. Those that
                  have begun finish.
                type: boolean
              stages:
                description: Stages are gone through in order. A Cluster belongs to
                  the first stage that selects it.
                items:
                  description: RolloutStage is a group of clusters that change before
                    the next group does.
                  properties:
                    approval:
                      description: Approval is Automatic (the default), or Manual
                        to have the stage's changes wait for `capaks rollout approve`.
                      enum:
                      - Automatic
                      - Manual
                      type: string
                    maxConcurrent:
                      anyOf:
                      - type: integer
                      - type: string
                      description: |-
                        MaxConcurrent is how many of the stage's clusters may change at once, as a number or as a percentage such as 25%,
                        which is rounded up. The default is all of them.
                      x-kubernetes-int-or-string: true
                    name:
                      description: Name identifies the stage in messages and commands.
                      maxLength: 63
                      pattern: ^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$
                      type: string
                    selector:
                      description: Selector picks Clusters by their labels. An empty
                        selector ({}) picks all that no earlier stage has.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    soak:
                      description: Soak is how long each of the stage's clusters must
                        stay healthy after a change before later stages begin, such
                        as 24h.
                      maxLength: 64
                      type: string
                      x-kubernetes-validations:
                      - message: must be a duration in hours, minutes or seconds,
                          such as 24h, 1h30m or 90s
                        rule: self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')
                  required:
                  - name
                  - selector
                  type: object
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-list-type: atomic
            required:
            - stages
            type: object
          status:
            default: {}
            description: AzureRolloutStatus reports on a rollout.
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
              observedGeneration:
                default: -1
                description: ObservedGeneration is the generation that the Ready condition
                  is about. It is -1 until the provider has seen the object.
                format: int64
                type: integer
              stages:
                description: Stages has one entry for each of spec.stages.
                items:
                  description: RolloutStageStatus reports on a stage.
                  properties:
                    clusters:
                      description: Clusters are those that the stage selects, in the
                        order of their names.
                      items:
                        description: RolloutCluster reports on one cluster of a stage.
                        properties:
                          allowed:
                            description: Allowed has the IDs of the changes that may
                              begin.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          changes:
                            description: Changes are those that the cluster has yet
                              to finish.
                            items:
                              description: Change is an upgrade, a roll, a replacement
                                or a node image upgrade that the manifests ask for.
                              properties:
                                begun:
                                  description: Begun is true once neither the change
                                    window nor a rollout holds the change back.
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
                                  description: Version is the Kubernetes version that
                                    an upgrade leads to.
                                  type: string
                              required:
                              - description
                              - id
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          message:
                            description: Message says why the cluster has failed,
                              is skipped or is unknown, or until when it soaks. It
                              also names its paused pools.
                            type: string
                          name:
                            description: Name is the Cluster's name.
                            type: string
                          state:
                            description: State is UpToDate, Waiting, Changing, Soaking,
                              Failed, Skipped or Unknown.
                            type: string
                          unapproved:
                            description: Unapproved has the IDs of the changes that
                              still need a person's approval.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          waitingFor:
                            description: WaitingFor says what the changes that are
                              not allowed wait for, unless that is only the cluster's
                              change window.
                            type: string
                        required:
                        - name
                        - state
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name is the stage's name.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
