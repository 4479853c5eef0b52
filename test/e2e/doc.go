// Package e2e runs the provider on a sandbox, and judges it by what simulated Azure holds and by the requests that it
// saw.
//
// The harness_* files are the vocabulary of the specs. A typical spec reads:
//
//	c := newCluster()
//	user := c.AddPool("user", 2)
//	c.Apply()
//	c.AwaitReady()
//	user.Scale(3)
//	awaitInAzure(user.ID(), haveAt("properties.count", 3))
//	Expect(c.Requests().Refused()).To(BeEmpty())
//
// The specs share one sandbox, so each keeps to the namespace and resource group of its fixture. A spec that stops or
// starts a program must either call useOwnSandbox, as those in restarts_test.go do, or be Serial. Set CAPAKS_LOG_DIR
// to keep the programs' logs. With CAPAKS_CLUSTER_DIR, the specs labelled "lifecycle" run on the kind cluster that
// hack/kind has set up there.
//
// The specs labelled "chaos" run under "make chaos". Those that are also labelled "brief" run under "make test" too,
// with seed 1.
//
// # Faults of the management cluster
//
// Each of these specs has a manager of its own, which reaches the management cluster and the workload cluster through
// package relay. It tells a story, which is a series of steps that a user takes with one cluster: its life with a
// pool's replacement, an adoption, its operations, the replacement of a Machine, a life with an AzureCluster, or one
// under a ClusterClass. One of these faults disturbs it:
//
//   - A crash. The kill sweep sends SIGKILL once write n of a step has been applied, before the reply, and raises n
//     until no step gets that far. Events, cordons and evictions count as writes. The two longest stories get only
//     every fourth or sixth kill point, which the seed picks. FOCUS='kill after write 17 of' runs one point.
//   - Lost replies. The connection breaks after half of the writes, each of which has been applied.
//   - Lagging watches. Each resource lags by an amount of its own, up to 1.5 seconds.
//   - A broken watch. An object is deleted while its watch is down, so the manager has to list again.
//   - A change of leader. In each step one of two managers is killed, or frozen past its lease and then woken.
//   - A restart of ASO or of the API server, during an Azure operation of each step.
//
// After each step, the result must equal that of an undisturbed run. That covers every field of every resource in the
// cluster's two resource groups, apart from what Azure draws at random. It also covers which resources were created and
// deleted on the way, how often each operation was sent, and the Nodes' versions and cordons. A replaced pool's Pods
// must have been evicted, and a deletion must leave no object, ASO object or Secret of ours.
//
// # Faults of Azure
//
//   - In a creation, an update and a deletion, each resource's next read and write meet a fault that the seed deals:
//     429, 500, 409, 403, a failing operation, a lost reply, or an error that ASO retries hourly or never.
//   - One resource of each kind vanishes, up to the whole resource group.
//   - Operations on a cluster or pool keep failing, and the PUTs must come no faster than AKS allows.
//   - Someone creates a security group, a subnet and a peering by hand while our creation of them is failing. The
//     Cluster is then deleted.
//   - Random sequences mix edits and deletions with all these faults, and with others' resources beside and inside
//     ours.
//
// After each step of a sequence, nobody else's resource has been written or deleted, nothing has leaked, there is a
// System pool, AKS's limit on writes holds, and no secret is in the manager's log, an Event or an object. Nothing
// declared has been deleted, except the old agent pool of a replacement, a peering that lost its other direction, or a
// lost cluster's roles. Once the faults stop, writes must cease, and Azure must match a model of the manifests that
// does not use the renderer. One spec breaks each of these rules on purpose, to show that it is noticed.
//
// # What the faults leave out
//
//   - The order of writes varies, so the sweep covers every position in a step, but not every order. Each step has one
//     crash.
//   - The sweep replaces a cluster's only pool, with CreateBeforeDelete. A second pool and DeleteBeforeCreate meet only
//     lost replies and lag. The stories of operations, of an AzureCluster and of a ClusterClass meet only crashes. No
//     story has a peering, a NAT gateway or a private endpoint.
//   - These managers poll Azure every 2 seconds, which would hide a wake-up that is merely late.
//   - Webhooks are served by another manager, which stays up.
//   - AKS's rate limit is scaled with the retry interval, but ASO's own back-off is not.
//   - The random sequences use no autoscaling, adoption or ClusterClass. They grow a pool that has shrunk only after it
//     has settled, because simulated VMs boot at once and reuse names, so Cluster API would be likely to delete a new
//     Node in place of an old one.
//
// # What the provider does not prevent
//
//   - A leader whose lease has expired can still finish a pass of a drain. It sends no write to the management cluster,
//     and no DELETE to Azure.
//   - While the manager is down, a write that it has armed stays armed, and ASO repeats it if it fails.
//   - A subnet or peering that someone creates by hand, under a name that we are about to create, can be overwritten if
//     it appears between our read and ASO's write.
//   - A MachinePool that is deleted before Cluster API has ever reconciled it, as under a pause, may go only at Cluster
//     API's next resync. A sequence that meets this times out.
package e2e
