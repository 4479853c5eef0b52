package plan

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/labels"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// controlPlane is an AzureManagedControlPlane while it is being planned.
type controlPlane struct {
	*owner
	object *infrav1.AzureManagedControlPlane
	// m has this object as its control plane, even if the Cluster does not refer to it.
	m        render.Manifests
	referred bool
	// starting is set if the cluster is to be started, and powerFailed if Azure has refused or failed its stop or start.
	starting, powerFailed bool
}

func newControlPlane(o *owner, object *infrav1.AzureManagedControlPlane) *controlPlane {
	c := &controlPlane{owner: o, object: object, m: withCluster(o.Manifests, o.Key), referred: o.ControlPlane == object}
	c.m.ControlPlane, o.management = object, object.Spec.Management
	return c
}

func (c *controlPlane) plan() (result Result, err error) {
	defer c.noteOnNetwork(c.tracked[resource.Canonical(c.m.ClusterID())])
	deleted := c.object.DeletionTimestamp != nil
	held := deleted && c.object.Spec.Management.EffectiveOnDelete() == infrav1.OnDeleteHold
	// In a foreground deletion, the garbage collector would delete each Secret that we write.
	collected := held && controllerutil.ContainsFinalizer(c.object, metav1.FinalizerDeleteDependents)
	active := c.referred && !c.isPaused() && !c.m.AwaitsNetwork() && !collected
	request := controlPlaneSignIn(c.m)
	// A control plane that onDelete: Hold keeps still signs in, to renew its token. An idle one is checked, so that a revoked credential goes.
	if request.CheckOnly = !active || deleted && !held; !request.CheckOnly {
		request.Kubeconfig = c.m.ExportSecretName()
	}
	if _, err := c.signIn(request); err != nil {
		return Result{}, err
	}
	if !c.Kubeconfig.RenewAt.IsZero() {
		c.recheck(max(c.Kubeconfig.RenewAt.Sub(c.Now), soon))
	}
	switch {
	case c.isPaused():
		return c.pause()
	case deleted:
		c.object.Status.Ready = false
		result, err = c.planDeletion()
	case !c.referred:
		result = Waiting(infrav1.WaitingForClusterReason, "waiting for a Cluster whose spec.controlPlaneRef names this object")
	case c.m.AwaitsNetwork():
		result = Waiting(infrav1.WaitingForNetworkReason, "waiting for the AzureCluster in the Cluster's spec.infrastructureRef")
	default:
		result, err = c.planCluster(request)
		c.Outputs = c.hasOutputs()
	}
	if c.invitePools(); c.referred {
		c.releaseStrayMachines()
	}
	publishVersions(&c.object.Status)
	c.setAvailable(c.object, result)
	return result, err
}

func (c *controlPlane) planCluster(request SignIn) (Result, error) {
	if t := c.trackedCluster(); t != nil && t.Record.Manages() && t.Record.Applied != nil {
		// Admission takes this to mean that the cluster exists, and a move has emptied every status.
		c.object.Status.ResourceID = c.ClusterID()
	}
	c.creating = c.trackedCluster() != nil && c.trackedCluster().Record.Creating()
	if refusal, err := c.enter(request); err != nil || refusal.Reason != "" {
		return refusal, err
	}
	refusal := cmp.Or(c.predecessor(), c.refusal())
	if refusal.Reason != "" && c.trackedCluster() == nil {
		return refusal, nil
	}
	cluster, err := c.getCluster(false)
	if err == nil {
		err = c.standDownIfTaken(c.trackedCluster(), c.getCluster)
	}
	if err == nil && cluster == nil {
		err = c.forgetLostAdoption()
	}
	if err == nil {
		err = c.nameAPIServer(request, cluster)
	}
	if err != nil {
		return unreadable(err)
	}
	c.recoverAsAdopted(cluster)
	c.stopped = c.isStopped(cluster)
	result := refusal
	if refusal.Reason == "" {
		if result, err = c.sync(cluster); err != nil {
			return unreadable(err)
		}
	}
	if c.stopped {
		result, c.Karpenter = c.explainStop(cluster, result), nil
	}
	if t := c.trackedCluster(); cluster != nil && isOursOrObserved(t) && !t.Record.BeingCreated() {
		c.object.Status.PowerState = c.reportPower(c.object.Status.PowerState, c.declaredPower(), c.stopped)
		c.object.Status.LastOperations = c.reportOperations(t, rotateOperation, c.object.Spec.RotateCertificatesAfter, "spec.rotateCertificatesAfter")
	}
	if result.IsReady() && c.hasOldAuthority() {
		result = Waiting(infrav1.WaitingForKubeconfigReason, "the certificates have been rotated: waiting for ASO to renew Secret %s", c.m.ExportSecretName())
	}
	return c.explainWait(c.publishControlPlane(cluster, result)), nil
}

// recoverAsAdopted applies mode Adopt already while a cluster that was adopted is being recovered. cluster may be nil.
func (c *controlPlane) recoverAsAdopted(cluster *kinds.Live) {
	if c.management.EffectiveMode() != infrav1.ModeCreate {
		return
	}
	evidence := lifecycle.Evidence{Cluster: c.Key, Claims: c.ownClaims(), Recover: c.mayRecover()}
	if lifecycle.OriginOf(resource.Resource{Object: kinds.Cluster.Object}, orEmpty(c.trackedCluster()).Record, cluster, evidence) == lifecycle.Adopted {
		c.applyAdopt(&c.object.Spec.Management.Mode)
		c.management = c.object.Spec.Management
	}
}

// forgetLostAdoption lets mode Create, if it is written out, make a new cluster in place of an adopted one that has gone.
func (c *controlPlane) forgetLostAdoption() error {
	written, t := c.Before.(*infrav1.AzureManagedControlPlane).Spec.Management.Mode, c.trackedCluster()
	if written == "" || !staysAdopted(written, t) {
		return nil
	}
	_, err := c.getCluster(true)
	if err == nil {
		c.forget(t, "it has gone from Azure", nil)
		c.recheck(soon)
	}
	return err
}

// refusal says why nothing may be written, if the manifests or the network rule that out.
func (c *controlPlane) refusal() Result {
	exists := c.trackedCluster() != nil
	// A pool's problems are left to that pool, unless the cluster is still to be created with one.
	problems := c.problems().Where(func(f rules.Finding) bool {
		return !exists || f.Kind != infrav1.AzureManagedMachinePoolKind && f.Kind != rules.MachinePoolKind
	})
	switch {
	case len(problems) > 0:
		return Waiting(infrav1.InvalidConfigurationReason, "%s", problems)
	case exists, c.Network == nil:
	case c.Network.DeletionTimestamp != nil:
		return Waiting(infrav1.WaitingForNetworkReason, "AzureCluster %s is being deleted", c.Network.Name)
	case readyOf(c.Network).Reason == infrav1.OwnershipConflictReason && !c.Network.Status.Initialization.Provisioned:
		return Waiting(infrav1.OwnershipConflictReason, "AzureCluster %s: %s", c.Network.Name, readyOf(c.Network).Message)
	case !c.Network.Status.Initialization.Provisioned && !c.Network.Status.Ready:
		return Waiting(infrav1.WaitingForNetworkReason, "waiting for AzureCluster %s to be built; its Ready condition says more", c.Network.Name)
	}
	return Result{}
}

// sync plans the control plane's resources. cluster is nil if Azure has none.
func (c *controlPlane) sync(cluster *kinds.Live) (Result, error) {
	live, err := c.observe(cluster)
	if err != nil {
		return Result{}, err
	}
	m, err := c.withKarpenter(cluster, &live)
	if err != nil {
		return Result{}, err
	}
	grants, err := c.observeGrants(m, cluster, &live)
	if err != nil {
		return Result{}, err
	}
	var unread Result
	if live.Flux, unread, err = c.observeFlux(cluster); err != nil {
		return Result{}, err
	}
	declared, err := render.ControlPlane(m, live)
	if err != nil {
		return Waiting(infrav1.InvalidConfigurationReason, "%s", err), nil
	}
	if err := c.limitAdoption(declared); err != nil {
		return Result{}, err
	}
	if declared, err = c.withZoneLinkRole(declared, live); err != nil {
		return Result{}, err
	}
	declared, dns, err := c.withEndpointDNS(m, declared)
	if err != nil {
		return Result{}, err
	}
	for i := range declared {
		if err := c.claimFirstPool(&declared[i]); err != nil {
			return Result{}, err
		}
	}
	s, key := c.newSet(declared), resource.Canonical(c.ClusterID())
	// This catches the edits that admission did not see.
	if t := c.tracked[key]; cluster != nil && t != nil && t.Record.Manages() && !s.declared[key].ReadOnly {
		if found := lifecycle.Contradictions(s.declared[key], cluster); len(found) > 0 {
			return Waiting(infrav1.InvalidConfigurationReason, "nothing is sent until these, which Azure cannot change, are restored: %s", strings.Join(found, "; ")), nil
		}
	}
	s.drift, s.grants = c.object.Spec.Management.Drift, live.Grants.Ready
	s.gate = func(step lifecycle.Step) (string, error) {
		if awaited, err := c.awaitedByCluster(step, cluster); awaited != "" || err != nil {
			return awaited, err
		}
		return c.awaitedByClusterRoll(step, cluster)
	}
	s.operated = func(key string, in lifecycle.Input) (lifecycle.State, error) {
		var drift []lifecycle.Drift
		if key == resource.Canonical(c.ClusterID()) {
			in, drift = c.withoutWaitingChanges(in, cluster)
		}
		state, err := s.applyAndOperate(key, in, c.operationsOf(s, key, cluster))
		return withDrift(state, drift), err
	}
	s.stillUsed = func(t *lifecycle.Tracked) bool {
		return !kinds.Of(t.Object).Content && m.StillNeeded(live, t.Object) || needsRole(t, declared, cluster)
	}
	result, err := s.syncAndReport(&c.object.Status.Drift)
	if err == nil {
		err = cmp.Or(c.takePoolsAlong(cluster), s.shareRoles())
	}
	if err != nil {
		return Result{}, err
	}
	s.reportWarnings(declared)
	s.reportEndpointDNS(dns)
	s.reportAccess(grants)
	if s.reportFlux(); unread.Reason != "" && (result.IsReady() || result.Reason == infrav1.WaitingReason) {
		result = unread
	}
	c.planServiceAccounts()
	c.renewExport(s.declared[key], cluster)
	if result.Reason == infrav1.CreatingReason && s.seen(key) == nil && (cluster == nil || c.creating) {
		// One message for all the steps saves a write of the status for each.
		result.Message = kinds.Describe(c.ClusterID()) + " is being created"
	}
	return c.checkIdentities(cluster, c.explainPreflight(result))
}

// observe returns what rendering takes from Azure.
func (c *controlPlane) observe(cluster *kinds.Live) (_ render.LiveCluster, err error) {
	live, spec := liveCluster(c.object, cluster), c.object.Spec
	live.Exists, live.IssuerURL = cluster != nil, c.issuerURL(cluster)
	if spec.Management.Mode == infrav1.ModeObserve || spec.RoleAssignments == infrav1.RoleAssignmentsManual {
		return live, nil
	}
	// A user-assigned identity must get its roles before the cluster takes it on.
	status := clusterStatus(cluster)
	if id := c.UserAssignedIdentityID(); id != "" && !strings.EqualFold(id, orEmpty(clusterIdentityOf(status)).ResourceID) {
		if c.m.CreatesIdentity() {
			var made infrav1.ManagedIdentityStatus
			made, err = c.ownIdentity(id)
			live.PrincipalID = made.PrincipalID
		} else {
			live.PrincipalID, err = c.principalOf(id, "spec.identity")
		}
	}
	if id := spec.KubeletUserAssignedIdentity; err == nil && id != "" && !strings.EqualFold(id, orEmpty(kubeletIdentityOf(status)).ResourceID) && c.GrantsToKubelet() {
		live.KubeletPrincipalID, err = c.principalOf(id, "spec.kubeletUserAssignedIdentity")
	}
	return live, err
}

// principalOf reads the principal of the managed identity that a field names.
func (c *controlPlane) principalOf(id, field string) (string, error) {
	identity, err := c.get(c.Signer, id, kinds.Identity, false)
	switch {
	case err != nil:
		return "", err
	case identity == nil:
		return "", readFailure{&ReadError{Error: lifecycle.Error{
			Code: "ResourceNotFound", Message: "the identity " + id + " does not exist: create it, or correct " + field,
		}}}
	}
	return identity.Text("principalId"), nil
}

// renewExport has ASO export the kubeconfigs again if they are missing or no longer work, at most once in a poll.
func (c *controlPlane) renewExport(r resource.Resource, cluster *kinds.Live) {
	t := c.trackedCluster()
	wanted := c.Kubeconfig.Reason == infrav1.WaitingForKubeconfigReason || c.Nodes.Outdated || c.hasOldAuthority()
	if !wanted || c.stopped || cluster == nil || cluster.Busy() || !isOursOrObserved(t) || t.Record.Armed() || t.Terminating || c.isOperating(t) {
		return
	}
	wait := t.Record.ExportedAt.Add(c.PollInterval).Sub(c.Now)
	if t.Record.Operations[rotateOperation].At.After(t.Record.ExportedAt) {
		wait = 0
	}
	if wait > 0 || t.Result == lifecycle.Pending || len(c.Steps) > 0 {
		c.recheck(max(wait, min(c.PollInterval, busyPoll)))
		return
	}
	record := t.Record
	record.ExportedAt = c.Now
	c.take(lifecycle.Step{Action: lifecycle.Store, Reason: "its kubeconfig is missing or no longer works", Resource: r, Current: t, Record: record, Wake: true}, nil)
}

// invitePools breaks a deadlock. After its first pass, the topology controller creates no pool until the control
// plane reports a version, and AKS cannot be created without a System pool. So the declared version stands in
// for as long as there is neither a cluster nor such a pool.
func (c *controlPlane) invitePools() {
	status := &c.object.Status
	if status.ResourceID != "" || !c.referred || !labels.IsTopologyOwned(c.object) {
		return
	}
	status.Version = ""
	if !c.HostsSystemNodes() && !slices.ContainsFunc(c.Pools, func(pool render.Pool) bool {
		return pool.MachinePool != nil && pool.Infra.Spec.Mode == infrav1.PoolModeSystem
	}) {
		status.Version = c.object.Spec.Version
	}
}
