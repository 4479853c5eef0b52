---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    cluster.x-k8s.io/v1beta2: v1beta1
  name: azuremanagedmachinepools.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: AzureManagedMachinePool
    listKind: AzureManagedMachinePoolList
    plural: azuremanagedmachinepools
    shortNames:
    - ammp
    singular: azuremanagedmachinepool
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.labels['cluster\.x-k8s\.io/cluster-name']
      name: Cluster
      type: string
    - jsonPath: .spec.mode
      name: Mode
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.replicas
      name: Nodes
      type: integer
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
        description: AzureManagedMachinePool is an AKS agent pool.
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
            description: AzureManagedMachinePoolSpec declares an AKS agent pool. Its
              size and version come from its MachinePool.
            properties:
              additionalTags:
                additionalProperties:
                  type: string
                description: AdditionalTags are put on the pool's scale set.
                type: object
              artifactStreamingProfile:
                description: ArtifactStreamingProfile lets Pods start before their
                  images have been pulled completely.
                properties:
                  enabled:
                    description: Enabled turns the feature on.
                    type: boolean
                required:
                - enabled
                type: object
              asoManagedClustersAgentPoolPatches:
                description: |-
                  ASOManagedClustersAgentPoolPatches are merge patches, in JSON or YAML, for settings that have no field here. They
                  are applied in order to ASO's ManagedClustersAgentPool object. A patch that changes a setting which Azure fixes at
                  creation needs a new pool.
                items:
                  type: string
                type: array
              availabilityZones:
                description: AvailabilityZones are the zones that nodes spread over.
                  The default is the MachinePool's failureDomains.
                items:
                  type: string
                type: array
              capacityReservationGroupID:
                description: CapacityReservationGroupID is the Azure ID of the reserved
                  capacity to draw on.
                type: string
              creationData:
                description: CreationData starts the pool from a snapshot.
                properties:
                  sourceResourceId:
                    description: SourceResourceID is the Azure ID of a node pool snapshot.
                    type: string
                type: object
              enableEncryptionAtHost:
                description: EnableEncryptionAtHost encrypts disks and their caches
                  on the VM's host.
                type: boolean
              enableFIPS:
                description: EnableFIPS selects a FIPS-validated image. Changing it
                  on a Windows pool needs a new pool.
                type: boolean
              enableNodePublicIP:
                description: EnableNodePublicIP gives each node a public address.
                type: boolean
              enableUltraSSD:
                description: EnableUltraSSD lets nodes attach Ultra disks.
                type: boolean
              gatewayProfile:
                description: GatewayProfile tunes a pool of mode Gateway.
                properties:
                  publicIPPrefixSize:
                    description: |-
                      PublicIPPrefixSize is the length of each gateway's public IP prefix. Every Node takes one address from it. The
                      default is 31, which has room for 2 Nodes.
                    format: int32
                    maximum: 31
                    minimum: 28
                    type: integer
                type: object
              gpuInstanceProfile:
                description: GPUInstanceProfile says how each multi-instance GPU is
                  partitioned.
                enum:
                - MIG1g
                - MIG2g
                - MIG3g
                - MIG4g
                - MIG7g
                type: string
              gpuProfile:
                description: GPUProfile says who installs the GPU driver.
                properties:
                  driver:
                    description: Driver is Install to have AKS install the driver,
                      or None to bring your own.
                    enum:
                    - Install
                    - None
                    type: string
                type: object
              hostGroupID:
                description: HostGroupID is the Azure ID of the group of dedicated
                  hosts to run on.
                type: string
              kubeletConfig:
                description: KubeletConfig tunes the kubelet.
                properties:
                  allowedUnsafeSysctls:
                    description: |-
                      AllowedUnsafeSysctls are the sysctls that Pods may set, among kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.*
                      and net.*.
                    items:
                      type: string
                    type: array
                  containerLogMaxFiles:
                    description: ContainerLogMaxFiles is how many log files a container
                      keeps.
                    minimum: 2
                    type: integer
                  containerLogMaxSizeMB:
                    description: ContainerLogMaxSizeMB is the size at which a container's
                      log is rotated.
                    minimum: 1
                    type: integer
                  cpuCfsQuota:
                    description: CPUCfsQuota enforces CPU limits.
                    type: boolean
                  cpuCfsQuotaPeriod:
                    description: CPUCfsQuotaPeriod is the period over which CPU limits
                      apply, such as 100ms.
                    type: string
                  cpuManagerPolicy:
                    description: CPUManagerPolicy is static to give Guaranteed Pods
                      cores of their own, or none.
                    enum:
                    - none
                    - static
                    type: string
                  failSwapOn:
                    description: FailSwapOn keeps the kubelet from starting on a node
                      with swap.
                    type: boolean
                  imageGcHighThreshold:
                    description: ImageGcHighThreshold is the percentage of disk use
                      at which unused images are removed.
                    maximum: 100
                    minimum: 0
                    type: integer
                  imageGcLowThreshold:
                    description: ImageGcLowThreshold is the percentage of disk use
                      below which images are kept.
                    maximum: 100
                    minimum: 0
                    type: integer
                  podMaxPids:
                    description: PodMaxPids is how many processes one Pod may have,
                      or -1 for no limit.
                    minimum: -1
                    type: integer
                  topologyManagerPolicy:
                    description: TopologyManagerPolicy is how strictly a Pod's resources
                      are kept on one NUMA node.
                    enum:
                    - none
                    - best-effort
                    - restricted
                    - single-numa-node
                    type: string
                type: object
              kubeletDiskType:
                description: 'KubeletDiskType is the disk for images and emptyDir
                  volumes: OS (the default) or Temporary.'
                enum:
                - OS
                - Temporary
                type: string
              linuxOSConfig:
                description: LinuxOSConfig tunes the kernel of Linux nodes.
                properties:
                  swapFileSizeMB:
                    description: SwapFileSizeMB is the size of a swap file on each
                      node. It needs kubeletConfig.failSwapOn set to false.
                    minimum: 1
                    type: integer
                  sysctls:
                    description: Sysctls are kernel parameters.
                    properties:
                      fsAioMaxNr:
                        description: FsAioMaxNr sets fs.aio-max-nr.
                        maximum: 6553500
                        minimum: 65536
                        type: integer
                      fsFileMax:
                        description: FsFileMax sets fs.file-max.
                        minimum: 8192
                        type: integer
                      fsInotifyMaxUserWatches:
                        description: FsInotifyMaxUserWatches sets fs.inotify.max_user_watches.
                        maximum: 2097152
                        minimum: 781250
                        type: integer
                      fsNrOpen:
                        description: FsNrOpen sets fs.nr_open.
                        maximum: 20000500
                        minimum: 8192
                        type: integer
                      kernelThreadsMax:
                        description: KernelThreadsMax sets kernel.threads-max.
                        maximum: 513785
                        minimum: 20
                        type: integer
                      netCoreNetdevMaxBacklog:
                        description: NetCoreNetdevMaxBacklog sets net.core.netdev_max_backlog.
                        maximum: 3240000
                        minimum: 1000
                        type: integer
                      netCoreOptmemMax:
                        description: NetCoreOptmemMax sets net.core.optmem_max.
                        maximum: 4194304
                        minimum: 20480
                        type: integer
                      netCoreRmemDefault:
                        description: NetCoreRmemDefault sets net.core.rmem_default.
                        maximum: 134217728
                        minimum: 212992
                        type: integer
                      netCoreRmemMax:
                        description: NetCoreRmemMax sets net.core.rmem_max.
                        maximum: 134217728
                        minimum: 212992
                        type: integer
                      netCoreSomaxconn:
                        description: NetCoreSomaxconn sets net.core.somaxconn.
                        maximum: 3240000
                        minimum: 4096
                        type: integer
                      netCoreWmemDefault:
                        description: NetCoreWmemDefault sets net.core.wmem_default.
                        maximum: 134217728
                        minimum: 212992
                        type: integer
                      netCoreWmemMax:
                        description: NetCoreWmemMax sets net.core.wmem_max.
                        maximum: 134217728
                        minimum: 212992
                        type: integer
                      netIpv4IPLocalPortRange:
                        description: 'NetIpv4IPLocalPortRange sets net.ipv4.ip_local_port_range:
                          the first and the last port, such as "32768 60999".'
                        type: string
                      netIpv4NeighDefaultGcThresh1:
                        description: NetIpv4NeighDefaultGcThresh1 sets net.ipv4.neigh.default.gc_thresh1.
                        maximum: 80000
                        minimum: 128
                        type: integer
                      netIpv4NeighDefaultGcThresh2:
                        description: NetIpv4NeighDefaultGcThresh2 sets net.ipv4.neigh.default.gc_thresh2.
                        maximum: 90000
                        minimum: 512
                        type: integer
                      netIpv4NeighDefaultGcThresh3:
                        description: NetIpv4NeighDefaultGcThresh3 sets net.ipv4.neigh.default.gc_thresh3.
                        maximum: 100000
                        minimum: 1024
                        type: integer
                      netIpv4TCPFinTimeout:
                        description: NetIpv4TCPFinTimeout sets net.ipv4.tcp_fin_timeout.
                        maximum: 120
                        minimum: 5
                        type: integer
                      netIpv4TCPKeepaliveProbes:
                        description: NetIpv4TCPKeepaliveProbes sets net.ipv4.tcp_keepalive_probes.
                        maximum: 15
                        minimum: 1
                        type: integer
                      netIpv4TCPKeepaliveTime:
                        description: NetIpv4TCPKeepaliveTime sets net.ipv4.tcp_keepalive_time.
                        maximum: 432000
                        minimum: 30
                        type: integer
                      netIpv4TCPMaxSynBacklog:
                        description: NetIpv4TCPMaxSynBacklog sets net.ipv4.tcp_max_syn_backlog.
                        maximum: 3240000
                        minimum: 128
                        type: integer
                      netIpv4TCPMaxTwBuckets:
                        description: NetIpv4TCPMaxTwBuckets sets net.ipv4.tcp_max_tw_buckets.
                        maximum: 1440000
                        minimum: 8000
                        type: integer
                      netIpv4TCPTwReuse:
                        description: NetIpv4TCPTwReuse sets net.ipv4.tcp_tw_reuse.
                        type: boolean
                      netIpv4TCPkeepaliveIntvl:
                        description: NetIpv4TCPkeepaliveIntvl sets net.ipv4.tcp_keepalive_intvl.
                        maximum: 90
                        minimum: 10
                        type: integer
                      netNetfilterNfConntrackBuckets:
                        description: NetNetfilterNfConntrackBuckets sets net.netfilter.nf_conntrack_buckets.
                        maximum: 524288
                        minimum: 65536
                        type: integer
                      netNetfilterNfConntrackMax:
                        description: NetNetfilterNfConntrackMax sets net.netfilter.nf_conntrack_max.
                        maximum: 2097152
                        minimum: 131072
                        type: integer
                      vmMaxMapCount:
                        description: VMMaxMapCount sets vm.max_map_count.
                        minimum: 65530
                        type: integer
                      vmSwappiness:
                        description: VMSwappiness sets vm.swappiness.
                        maximum: 100
                        minimum: 0
                        type: integer
                      vmVfsCachePressure:
                        description: VMVfsCachePressure sets vm.vfs_cache_pressure.
                        maximum: 100
                        minimum: 0
                        type: integer
                    type: object
                  transparentHugePageDefrag:
                    description: TransparentHugePageDefrag says when memory is compacted
                      to make huge pages.
                    enum:
                    - always
                    - defer
                    - defer+madvise
                    - madvise
                    - never
                    type: string
                  transparentHugePageEnabled:
                    description: TransparentHugePageEnabled says when huge pages are
                      used.
                    enum:
                    - always
                    - madvise
                    - never
                    type: string
                type: object
              localDNSProfile:
                description: LocalDNSProfile runs a caching DNS proxy on each Linux
                  Node.
                properties:
                  kubeDNSOverrides:
                    additionalProperties:
                      description: LocalDNSOverride tunes the proxy for one domain.
                      properties:
                        cacheDurationInSeconds:
                          description: CacheDurationInSeconds is the longest that
                            an answer is kept. The default is 3600.
                          format: int32
                          minimum: 0
                          type: integer
                        forwardDestination:
                          description: |-
                            ForwardDestination is where queries go that the cache cannot answer: to ClusterCoreDNS, or to the network's VnetDNS.
                            The default is ClusterCoreDNS.
                          enum:
                          - ClusterCoreDNS
                          - VnetDNS
                          type: string
                        forwardPolicy:
                          description: ForwardPolicy says how one of several servers
                            is chosen. The default is Sequential.
                          enum:
                          - Sequential
                          - RoundRobin
                          - Random
                          type: string
                        maxConcurrent:
                          description: MaxConcurrent is how many queries may be in
                            progress at once. The default is 1000.
                          format: int32
                          minimum: 0
                          type: integer
                        protocol:
                          description: Protocol is how queries are forwarded. The
                            default is PreferUDP.
                          enum:
                          - PreferUDP
                          - ForceTCP
                          type: string
                        queryLogging:
                          description: QueryLogging is Error (the default), or Log
                            to log every query.
                          enum:
                          - Error
                          - Log
                          type: string
                        serveStale:
                          description: |-
                            ServeStale says when an expired answer is given: at once (Immediate, the default), after the server has failed
                            to renew it (Verify), or never (Disable).
                          enum:
                          - Immediate
                          - Verify
                          - Disable
                          type: string
                        serveStaleDurationInSeconds:
                          description: ServeStaleDurationInSeconds is how long an
                            expired answer may still be given. The default is 3600.
                          format: int32
                          minimum: 0
                          type: integer
                      type: object
                    description: |-
                      KubeDNSOverrides configure the proxy, by domain, for Pods that use the cluster's DNS. The domain "." covers all that
                      are not listed.
                    type: object
                  mode:
                    description: |-
                      Mode is Required to run the proxy, Preferred to run it where AKS can, or Disabled. Newer Kubernetes versions run it
                      by default, unless you set Disabled.
                    enum:
                    - Required
                    - Preferred
                    - Disabled
                    type: string
                  vnetDNSOverrides:
                    additionalProperties:
                      description: LocalDNSOverride tunes the proxy for one domain.
                      properties:
                        cacheDurationInSeconds:
                          description: CacheDurationInSeconds is the longest that
                            an answer is kept. The default is 3600.
                          format: int32
                          minimum: 0
                          type: integer
                        forwardDestination:
                          description: |-
                            ForwardDestination is where queries go that the cache cannot answer: to ClusterCoreDNS, or to the network's VnetDNS.
                            The default is ClusterCoreDNS.
                          enum:
                          - ClusterCoreDNS
                          - VnetDNS
                          type: string
                        forwardPolicy:
                          description: ForwardPolicy says how one of several servers
                            is chosen. The default is Sequential.
                          enum:
                          - Sequential
                          - RoundRobin
                          - Random
                          type: string
                        maxConcurrent:
                          description: MaxConcurrent is how many queries may be in
                            progress at once. The default is 1000.
                          format: int32
                          minimum: 0
                          type: integer
                        protocol:
                          description: Protocol is how queries are forwarded. The
                            default is PreferUDP.
                          enum:
                          - PreferUDP
                          - ForceTCP
                          type: string
                        queryLogging:
                          description: QueryLogging is Error (the default), or Log
                            to log every query.
                          enum:
                          - Error
                          - Log
                          type: string
                        serveStale:
                          description: |-
                            ServeStale says when an expired answer is given: at once (Immediate, the default), after the server has failed
                            to renew it (Verify), or never (Disable).
                          enum:
                          - Immediate
                          - Verify
                          - Disable
                          type: string
                        serveStaleDurationInSeconds:
                          description: ServeStaleDurationInSeconds is how long an
                            expired answer may still be given. The default is 3600.
                          format: int32
                          minimum: 0
                          type: integer
                      type: object
                    description: VnetDNSOverrides configure the proxy, by domain,
                      for the Node and for Pods with dnsPolicy Default.
                    type: object
                type: object
              machines:
                description: Machines gives each Node a Cluster API Machine, through
                  which the Node can be checked and replaced.
                properties:
                  enabled:
                    description: |-
                      Enabled gives each Node a Machine. Deleting a Machine drains its Node and replaces its VM. The same happens when a
                      MachineHealthCheck finds the Machine unhealthy. Turning this on or off changes no Node.
                    type: boolean
                type: object
              management:
                description: Management says whether an existing pool is taken over,
                  and what deleting this object does.
                properties:
                  drift:
                    description: Drift is Correct or Report. The default is the control
                      plane's setting.
                    enum:
                    - Correct
                    - Report
                    type: string
                  mode:
                    description: |-
                      Mode is Create, Adopt or Observe. The default is the control plane's mode. Set it to manage a pool of a cluster that
                      is only observed.
                    enum:
                    - Create
                    - Adopt
                    - Observe
                    type: string
                  onDelete:
                    description: |-
                      OnDelete says what deleting the pool's objects does in Azure: Delete, Orphan or Hold. The default is the control
                      plane's setting, or Orphan for an adopted pool.
                    enum:
                    - Delete
                    - Orphan
                    - Hold
                    type: string
                type: object
              maxPods:
                description: MaxPods is how many Pods one node may run. AKS's default
                  depends on the network plugin.
                maximum: 250
                minimum: 10
                type: integer
              messageOfTheDay:
                description: MessageOfTheDay is the text of /etc/motd on Linux nodes,
                  in base64.
                type: string
              mode:
                description: |-
                  Mode is System for a pool that hosts AKS's own Pods, Gateway for one that only carries outbound traffic, and
                  otherwise User. A cluster needs a System pool, unless it is Automatic. You can change the mode only between System
                  and User.
                enum:
                - System
                - User
                - Gateway
                type: string
              name:
                description: |-
                  Name is the agent pool's name: up to 12 lower-case letters and digits, or 6 on Windows. The default is this object's
                  name. With a ClusterClass, the default is the pool's name in the topology, without its hyphens.
                type: string
              networkProfile:
                description: NetworkProfile configures the nodes' host ports, application
                  security groups and public IP tags.
                properties:
                  allowedHostPorts:
                    description: AllowedHostPorts are opened on the nodes' security
                      group.
                    items:
                      description: PortRange is a range of host ports.
                      properties:
                        portEnd:
                          description: PortEnd is the last port.
                          maximum: 65535
                          minimum: 1
                          type: integer
                        portStart:
                          description: PortStart is the first port.
                          maximum: 65535
                          minimum: 1
                          type: integer
                        protocol:
                          description: Protocol is TCP or UDP.
                          enum:
                          - TCP
                          - UDP
                          type: string
                      required:
                      - portEnd
                      - portStart
                      - protocol
                      type: object
                    type: array
                  applicationSecurityGroups:
                    description: ApplicationSecurityGroups are the Azure IDs of groups
                      that the nodes join.
                    items:
                      type: string
                    type: array
                  nodePublicIPTags:
                    description: NodePublicIPTags are put on the nodes' public IPs.
                    items:
                      description: NodeIPTag marks a node's public address.
                      properties:
                        ipTagType:
                          description: IPTagType is the kind of tag, such as RoutingPreference.
                          type: string
                        tag:
                          description: Tag is the tag's value, such as Internet.
                          type: string
                      required:
                      - ipTagType
                      - tag
                      type: object
                    type: array
                type: object
              nodeImage:
                description: NodeImage upgrades the Nodes' image, or rolls it back.
                properties:
                  rollbackTo:
                    description: |-
                      RollbackTo is the image to go back to, as shown in status.previousNodeImageVersion. AKS allows a rollback for seven
                      days.
                    maxLength: 128
                    type: string
                  upgradeAfter:
                    description: UpgradeAfter upgrades the pool to the latest image
                      once, after the given time. To upgrade again, set a later time.
                    format: date-time
                    type: string
                type: object
              nodeLabels:
                additionalProperties:
                  type: string
                description: NodeLabels are put on every Node of the pool.
                type: object
              nodePublicIPPrefixID:
                description: NodePublicIPPrefixID is the Azure ID of the prefix from
                  which nodes' public addresses come.
                type: string
              osDiskSizeGB:
                description: OSDiskSizeGB is the size of the OS disk, from 30 to 2048.
                  With 0, or by default, AKS chooses.
                maximum: 2048
                minimum: 0
                type: integer
              osDiskType:
                description: OSDiskType is Managed (the default), or Ephemeral to
                  use the VM's own storage.
                enum:
                - Managed
                - Ephemeral
                type: string
              osSKU:
                description: |-
                  OSSKU is the distribution of the operating system. By default AKS chooses it. Changing it on a Windows pool needs a
                  new pool.
                enum:
                - Ubuntu
                - Ubuntu2204
                - Ubuntu2404
                - AzureLinux
                - AzureLinux3
                - AzureContainerLinux
                - CBLMariner
                - Windows2019
                - Windows2022
                - Windows2025
                type: string
              osType:
                description: OSType is Linux (the default) or Windows.
                enum:
                - Linux
                - Windows
                type: string
              podIPAllocationMode:
                description: |-
                  PodIPAllocationMode says how Nodes take addresses from the pod subnet: one at a time (DynamicIndividual), or a block
                  for each Node (StaticBlock). The default is DynamicIndividual.
                enum:
                - DynamicIndividual
                - StaticBlock
                type: string
              podSubnetID:
                description: PodSubnetID is the Azure ID of the Pods' subnet, in place
                  of podSubnetName.
                type: string
              podSubnetName:
                description: PodSubnetName names a subnet of the cluster's virtual
                  network from which Pods take their addresses.
                type: string
              powerState:
                description: PowerState stops and starts a User pool.
                properties:
                  code:
                    description: |-
                      Code is Running (the default) or Stopped. A stopped pool has no Nodes, and keeps its size for when it is
                      started.
                    enum:
                    - Running
                    - Stopped
                    type: string
                  schedule:
                    description: Schedule stops and starts the pool at set times.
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
              providerIDList:
                description: ProviderIDList is filled in by the provider, from the
                  pool's Nodes.
                items:
                  type: string
                type: array
              proximityPlacementGroupID:
                description: ProximityPlacementGroupID is the Azure ID of a placement
                  group that keeps the VMs close together.
                type: string
              replacement:
                description: Replacement says whether and how the pool is replaced
                  when you change a setting that Azure fixes at creation.
                properties:
                  strategy:
                    description: |-
                      Strategy is Never, CreateBeforeDelete or DeleteBeforeCreate. Never, the default, refuses an edit that needs a new
                      pool. CreateBeforeDelete adds the new pool, then drains and deletes the old one. DeleteBeforeCreate drains and
                      deletes the old pool first, so it needs no spare quota.
                    enum:
                    - Never
                    - CreateBeforeDelete
                    - DeleteBeforeCreate
                    type: string
                type: object
              scaleDownMode:
                description: ScaleDownMode is Delete (the default), or Deallocate
                  to keep the stopped VMs for the next scale-up.
                enum:
                - Delete
                - Deallocate
                type: string
              scaleSetEvictionPolicy:
                description: |-
                  ScaleSetEvictionPolicy says what happens to a Spot VM that Azure takes back: Delete or Deallocate. The default is
                  Delete.
                enum:
                - Delete
                - Deallocate
                type: string
              scaleSetPriority:
                description: |-
                  ScaleSetPriority is Regular (the default), or Spot for spare capacity that Azure can take back. AKS taints Spot
                  Nodes.
                enum:
                - Regular
                - Spot
                type: string
              scaling:
                description: Scaling lets AKS's autoscaler choose the number of nodes.
                  The MachinePool's replicas then follow that number.
                properties:
                  maxSize:
                    description: MaxSize is the largest number of nodes.
                    maximum: 1000
                    minimum: 0
                    type: integer
                  minSize:
                    description: MinSize is the smallest number of nodes. A System
                      pool needs at least 1.
                    maximum: 1000
                    minimum: 0
                    type: integer
                type: object
              securityProfile:
                description: SecurityProfile configures Trusted Launch and SSH access.
                properties:
                  enableSecureBoot:
                    description: EnableSecureBoot lets the VMs start only signed kernels
                      and drivers. It is part of Trusted Launch.
                    type: boolean
                  enableVTPM:
                    description: EnableVTPM gives each VM a virtual trusted platform
                      module. It is part of Trusted Launch.
                    type: boolean
                  sshAccess:
                    description: SSHAccess is LocalUser (the default), or Disabled
                      to turn the SSH server off.
                    enum:
                    - LocalUser
                    - Disabled
                    type: string
                type: object
              sku:
                description: SKU is the VM size, such as Standard_D4s_v5. In a pool
                  of type VirtualMachines, AKS changes it by rolling the nodes.
                type: string
              spotMaxPrice:
                anyOf:
                - type: integer
                - type: string
                description: |-
                  SpotMaxPrice is the most to pay for a Spot VM, in US dollars an hour, such as "0.05". The default, -1, is the
                  regular price.
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                x-kubernetes-int-or-string: true
              subnetName:
                description: SubnetName names the nodes' subnet in the cluster's virtual
                  network. The default is the cluster's node subnet.
                type: string
              taints:
                description: Taints are put on every Node of the pool.
                items:
                  description: Taint keeps Pods that do not tolerate it off a Node.
                  properties:
                    effect:
                      description: Effect is what happens to Pods that do not tolerate
                        the taint.
                      enum:
                      - NoSchedule
                      - PreferNoSchedule
                      - NoExecute
                      type: string
                    key:
                      description: Key is the taint's key, which tolerations match.
                      type: string
                    value:
                      description: Value is the taint's value. It can be empty.
                      type: string
                  required:
                  - effect
                  - key
                  type: object
                type: array
              timeouts:
                description: Timeouts say when an operation is reported as overdue.
                  The operation is not cancelled.
                properties:
                  create:
                    description: Create is how long the pool's creation may take.
                      The default is 60m.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration in hours, minutes or seconds, such
                        as 24h, 1h30m or 90s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')
                  delete:
                    description: Delete is how long the pool's deletion may take.
                      The default is 60m.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration in hours, minutes or seconds, such
                        as 24h, 1h30m or 90s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')
                  update:
                    description: Update is how long a change, an upgrade or a replacement
                      may take. The default is 60m.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration in hours, minutes or seconds, such
                        as 24h, 1h30m or 90s
                      rule: self.matches('^([0-9]{1,5}([.][0-9]+)?(ms|s|m|h)){1,4}$')
                type: object
              type:
                description: |-
                  Type is how AKS runs the VMs: in VirtualMachineScaleSets (the default), or as single VirtualMachines, which can
                  be of several sizes. An AvailabilitySet can only be observed.
                enum:
                - VirtualMachineScaleSets
                - VirtualMachines
                - AvailabilitySet
                type: string
              upgradeSettings:
                description: UpgradeSettings say how AKS rolls the nodes.
                properties:
                  drainTimeoutInMinutes:
                    description: DrainTimeoutInMinutes is how long AKS waits for one
                      Node to drain. The default is 30.
                    maximum: 1440
                    minimum: 1
                    type: integer
                  maxSurge:
                    description: 'MaxSurge is how many nodes are added during an upgrade:
                      a number or a percentage. The default is 10%.'
                    type: string
                  maxUnavailable:
                    description: |-
                      MaxUnavailable is how many nodes of a User pool may be out of service at once. Use it instead of a surge. The
                      default is 0.
                    type: string
                  nodeSoakDurationInMinutes:
                    description: NodeSoakDurationInMinutes is how long AKS waits after
                      each Node. The default is 0.
                    maximum: 30
                    minimum: 0
                    type: integer
                  undrainableNodeBehavior:
                    description: |-
                      UndrainableNodeBehavior says what happens to a Node that cannot be drained in time. Schedule, the default, puts it
                      back in service. Cordon leaves it cordoned.
                    enum:
                    - Schedule
                    - Cordon
                    type: string
                type: object
              virtualMachinesProfile:
                description: |-
                  VirtualMachinesProfile gives a pool of type VirtualMachines several VM sizes. Use it instead of sku and scaling. The
                  MachinePool's replicas then follow the number of Nodes. If you remove a size, AKS deletes its Nodes.
                properties:
                  scale:
                    description: Scale says how many VMs there are of each size.
                    properties:
                      autoscale:
                        description: Autoscale lists sizes whose count is left to
                          AKS's autoscaler.
                        items:
                          description: AutoScale bounds the number of VMs of one size.
                          properties:
                            maxCount:
                              description: MaxCount is the largest number of VMs.
                              format: int32
                              maximum: 1000
                              minimum: 0
                              type: integer
                            minCount:
                              description: MinCount is the smallest number of VMs.
                              format: int32
                              maximum: 1000
                              minimum: 0
                              type: integer
                            size:
                              description: Size is the VM size, such as Standard_D4s_v5.
                              type: string
                          required:
                          - maxCount
                          - minCount
                          - size
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - size
                        x-kubernetes-list-type: map
                      manual:
                        description: Manual lists sizes with a fixed count.
                        items:
                          description: ManualScale is a fixed number of VMs of one
                            size.
                          properties:
                            count:
                              description: Count is the number of VMs.
                              format: int32
                              maximum: 1000
                              minimum: 0
                              type: integer
                            size:
                              description: Size is the VM size, such as Standard_D4s_v5.
                              type: string
                          required:
                          - count
                          - size
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - size
                        x-kubernetes-list-type: map
                    type: object
                required:
                - scale
                type: object
              vnetSubnetID:
                description: VnetSubnetID is the Azure ID of the nodes' subnet, in
                  place of subnetName.
                type: string
              windowsProfile:
                description: WindowsProfile tunes Windows nodes.
                properties:
                  disableOutboundNat:
                    description: |-
                      DisableOutboundNat stops nodes from translating the addresses of outbound Pod traffic. The cluster then needs a NAT
                      gateway or a route of its own.
                    type: boolean
                type: object
              workloadRuntime:
                description: WorkloadRuntime is what runs the Pods. The default is
                  OCIContainer.
                enum:
                - OCIContainer
                - KataVmIsolation
                - WasmWasi
                type: string
            required:
            - mode
            type: object
          status:
            default: {}
            description: AzureManagedMachinePoolStatus reports on an agent pool.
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
              infrastructureMachineKind:
                description: |-
                  InfrastructureMachineKind tells Cluster API to create Machines for the pool. It is set while spec.machines.enabled
                  is true.
                type: string
              initialization:
                description: Initialization is part of Cluster API's contract.
                properties:
                  provisioned:
                    description: Provisioned becomes true when the infrastructure
                      can first be used, and then stays true.
                    type: boolean
                type: object
              lastOperations:
                description: LastOperations reports the latest node image upgrade,
                  rollback and abort.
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
              latestNodeImageVersion:
                description: LatestNodeImageVersion is the newest image that AKS has
                  for the pool.
                type: string
              name:
                description: Name is the agent pool's name in Azure. After a replacement
                  it is a generated one.
                type: string
              nodeImageVersion:
                description: NodeImageVersion is the image that the pool's nodes run.
                type: string
              observedGeneration:
                default: -1
                description: ObservedGeneration is the generation that the Ready condition
                  is about. It is -1 until the provider has seen the object.
                format: int64
                type: integer
              operation:
                description: Operation is the operation under way, which spec.timeouts
                  is measured against.
                properties:
                  startTime:
                    description: StartTime is when the provider first saw the operation
                      under way.
                    format: date-time
                    type: string
                  type:
                    description: Type is Create, Update or Delete.
                    type: string
                required:
                - startTime
                - type
                type: object
              powerState:
                description: PowerState says whether the pool runs. It is reported
                  only if spec.powerState is set.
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
              previousNodeImageVersion:
                description: |-
                  PreviousNodeImageVersion is the image that the pool ran before its current one. You can name it in
                  spec.nodeImage.rollbackTo.
                type: string
              provisioningState:
                description: ProvisioningState is the pool's state as Azure last reported
                  it.
                type: string
              ready:
                description: |-
                  Ready is true while the pool exists and has not failed, even during an update. Cluster API copies the provider IDs
                  only while it is true.
                type: boolean
              replicas:
                description: Replicas is the number of the pool's Nodes. The extra
                  Nodes of a replacement do not count.
                format: int32
                type: integer
              resourceID:
                description: ResourceID is the pool's Azure ID, once it exists.
                type: string
              version:
                description: Version is the Kubernetes version that the pool runs.
                type: string
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
