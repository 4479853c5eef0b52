package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// deletion is what it takes to remove an object's resources from Azure.
type deletion struct {
	policy infrav1.DeletionPolicy
	// why says why the resources are left standing, if the policy is Orphan. It is "" if that is no news.
	why    string
	signIn SignIn
	// unrecorded is set if the object can have resources that have no record yet.
	unrecorded bool
	// prepare is called once signed in. It may add records and set the gate, and returns what is awaited, or no Result.
	prepare func(s *set) (Result, error)
}

// whyOrphan says why an object's policy is Orphan.
func (o *owner) whyOrphan() string {
	if o.management.OnDelete == infrav1.OnDeleteOrphan {
		return "spec.management.onDelete is Orphan"
	}
	return "spec.management.onDelete is Orphan by default in mode " + string(o.management.EffectiveMode())
}

// intended turns a deletion that nobody has asked for into one that leaves Azure as it is.
func (o *owner) intended(d deletion) deletion {
	switch referrer := o.StillReferred[RefTo(o.After)]; {
	case d.policy != infrav1.OnDeleteDelete:
	case o.Key.Name == "":
		d.policy, d.why = infrav1.OnDeleteOrphan, "its object belongs to no Cluster"
	case referrer != "":
		d.policy, d.why = infrav1.OnDeleteOrphan, "its object was deleted with a copy of "+referrer+": apply the object again, with the annotation "+infrav1.RecoverAnnotation
	}
	return d
}

// delete deals with the resources of an object that has been deleted, as its policy says.
func (o *owner) delete(d deletion) (Result, error) {
	switch d = o.intended(d); d.policy {
	case infrav1.OnDeleteHold:
		return Waiting(infrav1.HeldReason, "spec.management.onDelete is Hold, so nothing is deleted: set it to Delete or Orphan to go on"), nil
	case infrav1.OnDeleteOrphan:
		o.orphan(d.why)
	case infrav1.OnDeleteDelete:
		if result, err := o.deleteInAzure(d); err != nil || !result.IsReady() {
			switch result.Reason {
			case infrav1.WaitingForIdentityReason, infrav1.IdentityNotAllowedReason, infrav1.AzureErrorReason:
				result.Message = strings.TrimSuffix(result.Message, ".") + ". To finish the deletion, fix that, or leave Azure as it is by setting spec.management.onDelete to Orphan"
			}
			result.tolerated = false
			return result, err
		}
	}
	o.Gone = true
	return Result{}, nil
}

// orphan lets go of all the object's resources, and says why those that were ours stay, unless that is no news.
func (o *owner) orphan(why string) {
	var ids []string
	for _, key := range o.trackedKeys() {
		switch t := o.tracked[key]; {
		case !t.Record.Manages():
		case t.Record.Permanent:
			ids = slices.Insert(ids, 0, t.ID)
		case !kinds.Of(t.Object).Content:
			ids = append(ids, t.ID)
		}
	}
	if why != "" && len(ids) > 0 {
		// The Event goes with a step, as a pass that is repeated has no record left to tell of.
		o.forget(o.tracked[resource.Canonical(ids[0])], why, leftStanding(why, ids...))
	}
	o.release(cmp.Or(why, "it goes or stays with its cluster"))
}

func (o *owner) deleteInAzure(d deletion) (Result, error) {
	if !d.unrecorded && !managesAny(o.tracked) {
		return o.newSet(nil).tearDown() // It needs no read to let go of what is not ours.
	}
	if o.management.OnDelete == "" && isReplaced(o.Cluster, RefTo(o.After)) && o.clusterStays() {
		return Waiting(infrav1.HeldReason, "the Cluster now refers to another %s, which declares other resources, so nothing is deleted: "+
			"give it the names that they have in Azure (for a cluster, in spec.name) to have them handed over, or set spec.management.onDelete here to Delete or Orphan", RefTo(o.After).Kind), nil
	}
	// A tool may prune an object before it applies the one that succeeds it.
	if wait := o.After.GetDeletionTimestamp().Add(commitWindow).Sub(o.Now); wait > 0 && o.clusterStays() {
		o.recheck(wait)
		return Waiting(infrav1.DeletingReason, "waiting a few seconds, in case another object is about to declare the same resources"), nil
	}
	if refusal, err := o.enter(d.signIn); err != nil || refusal.Reason != "" {
		return refusal, err
	}
	s := o.newSet(nil)
	if awaited, err := d.prepare(s); err != nil {
		return unreadable(err)
	} else if awaited.Reason != "" {
		return awaited, nil
	}
	return s.tearDown()
}

// clusterStays is true unless the Cluster, or its namespace, is being deleted or has gone.
func (p *pass) clusterStays() bool {
	return p.Cluster != nil && p.Cluster.DeletionTimestamp == nil && !p.namespaceIsGoing()
}

// otherDeclarers returns the manifests of the other live control planes, of any Cluster, that declare m's AKS cluster, which
// has an ID. They need have no record of it: a renamed or restored one has none until it is told to take over.
func (p *pass) otherDeclarers(m render.Manifests, id string) (found []render.Manifests) {
	if p.Namesakes == nil {
		return nil
	}
	for _, other := range p.Namesakes(path.Base(id)) {
		cp := other.ControlPlane
		sameNamespace := cp.Namespace == m.ControlPlane.Namespace
		if sameNamespace && cp.Name == m.ControlPlane.Name || cp.DeletionTimestamp != nil || other.Cluster != nil && other.Cluster.DeletionTimestamp != nil {
			continue
		}
		// Another tenant must be able to read the cluster to have a say in it.
		unable := []string{infrav1.WaitingForClusterReason, infrav1.WaitingForIdentityReason, infrav1.IdentityNotAllowedReason, infrav1.AzureErrorReason}
		if !sameNamespace && cp.Status.ResourceID == "" && slices.Contains(unable, readyOf(cp).Reason) {
			continue
		}
		// One to which no Cluster refers yet is most likely meant for this one.
		if other.Cluster == nil && sameNamespace {
			other.Cluster, other.Network = m.Cluster, m.Network
		}
		if other = withCluster(other, client.ObjectKeyFromObject(cp)); strings.EqualFold(other.ClusterID(), id) {
			found = append(found, other)
		}
	}
	return found
}

// holdsCluster is the Result of a cluster's deletion that one of its pools holds up.
func holdsCluster(pool *infrav1.AzureManagedMachinePool) Result {
	return Waiting(infrav1.HeldReason, "spec.management.onDelete of AzureManagedMachinePool %s is Hold, so nothing is deleted. With any other value, "+
		"the pool goes or stays with its AKS cluster: to keep it, first set the control plane's onDelete to Orphan", pool.Name)
}

// declaredElsewhere is the Result of a deletion that waits because another object declares the same resource.
func (o *owner) declaredElsewhere(id string, other Object) Result {
	o.recheck(min(o.PollInterval, answerRecheck))
	return Waiting(infrav1.HeldReason, "%s is not deleted while %s %s declares it too: delete that object, or leave it to that one by setting spec.management.onDelete here to Orphan",
		kinds.Describe(id), RefTo(other).Kind, client.ObjectKeyFromObject(other))
}
