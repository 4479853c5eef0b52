package plan

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// asksToRecover reports whether the user has said that the object may take back what carries its Cluster's tag.
func (o *owner) asksToRecover() bool {
	return o.Recover || slices.Contains(o.recoverValues(), "true")
}

// recoverValues returns the values of the annotation recover on the objects that can say it for this one.
func (o *owner) recoverValues() (values []string) {
	objects := []metav1.Object{o.After}
	if o.Cluster != nil {
		objects = append(objects, o.Cluster)
	}
	if _, isPool := o.After.(*infrav1.AzureManagedMachinePool); isPool && o.ControlPlane != nil {
		objects = append(objects, o.ControlPlane)
	}
	for _, object := range objects {
		if value, has := object.GetAnnotations()[infrav1.RecoverAnnotation]; has {
			values = append(values, value)
		}
	}
	return values
}

// mayRecover is also true in mode Adopt, which asks for the cluster or the pool whatever its tags say.
func (o *owner) mayRecover() bool {
	return o.asksToRecover() || o.management.Mode == infrav1.ModeAdopt && !o.onlyStaysAdopted()
}

// onlyStaysAdopted is true if mode Adopt applies although the manifests no longer say it. Nothing more is adopted then.
func (o *owner) onlyStaysAdopted() bool {
	var mode *infrav1.ManagementMode
	switch object := o.After.(type) {
	case *infrav1.AzureManagedControlPlane:
		mode = &object.Spec.Management.Mode
	case *infrav1.AzureManagedMachinePool:
		if mode = &object.Spec.Management.Mode; *mode == "" && o.ControlPlane != nil {
			mode = &o.ControlPlane.Spec.Management.Mode
		}
	}
	_, applied := o.writtenModes[mode]
	return applied
}

// newClaim returns the claim that the object puts on what it creates or takes over.
func (o *owner) newClaim() lifecycle.Mark {
	return lifecycle.NewClaim(o.Key, o.After.GetUID())
}

// ownClaims returns that claim, and those that came with its records from a move or from an object that it has replaced.
func (o *owner) ownClaims() []lifecycle.Mark {
	claims := []lifecycle.Mark{o.newClaim()}
	for _, t := range o.tracked {
		if t.Record.Ours() && t.Record.Claim.IsClaim() {
			claims = append(claims, t.Record.Claim)
		}
	}
	return claims
}

// whose says who has a resource that is not ours.
func (o *owner) whose(mark lifecycle.Mark) string {
	switch mark.Cluster() {
	case "":
		return "already exists and was not created for this Cluster"
	case o.Key.String():
		return "belongs to other objects of Cluster " + mark.Cluster() + ": ones that were here before, or ones in another management cluster"
	}
	return "belongs to Cluster " + mark.Cluster()
}

// recoveryRemedy says how to take back a resource that carries the Cluster's tag.
func (o *owner) recoveryRemedy() string {
	remedy := fmt.Sprintf("if nothing else runs it any more, run `kubectl annotate --overwrite --namespace %s %s %s %s=true`, and remove that once all is Ready",
		o.Key.Namespace, strings.ToLower(RefTo(o.After).Kind), o.After.GetName(), infrav1.RecoverAnnotation)
	if values := o.recoverValues(); len(values) > 0 {
		remedy += fmt.Sprintf(" (the value %q does not count)", values[0])
	}
	return remedy + "; otherwise choose another name"
}

// standDown stores that a resource has turned out to be someone else's, and with it those that only it proves to be ours.
func (o *owner) standDown(t *lifecycle.Tracked, live *kinds.Live) {
	key, record := resource.Canonical(t.ID), lifecycle.Disowned(kinds.Of(t.Object), live)
	carries := key == o.trackedCarrier()
	disown := func(t *lifecycle.Tracked) {
		o.take(lifecycle.Step{
			Action: lifecycle.Store, Reason: "it " + o.whose(record.LostTo), Resource: resource.Resource{ID: t.ID, Object: t.Object},
			Current: t, Record: record, Wake: t.Record.Armed(),
		}, nil)
	}
	for _, other := range o.trackedKeys() {
		part := o.tracked[other]
		marker := kinds.Of(part.Object).Marker
		if part.Record.Manages() && (marker == kinds.ByOwnsTag && carries || marker == kinds.ByParent && resource.ParentOf(part.Object) == key) {
			disown(part)
		}
	}
	disown(t)
	o.recheck(soon)
}

// trackedCarrier returns the key of the resource of ours whose tags list those that take none, or "".
func (o *owner) trackedCarrier() string {
	keys := slices.DeleteFunc(o.trackedKeys(), func(key string) bool {
		return !o.tracked[key].Record.Manages() || kinds.Of(o.tracked[key].Object).Marker != kinds.ByTag
	})
	if len(keys) == 0 {
		return ""
	}
	return slices.MinFunc(keys, func(a, b string) int { return kinds.Compare(o.tracked[a].Object, o.tracked[b].Object) })
}

// standDownIfTaken checks a resource that takes tags before anything else is decided from its record. read returns it as
// Azure has it. t may be nil.
func (o *owner) standDownIfTaken(t *lifecycle.Tracked, read func(fresh bool) (*kinds.Live, error)) error {
	if t == nil || !t.Record.Manages() || t.Record.Armed() {
		return nil
	}
	live, err := read(false)
	if live == nil || lifecycle.StillOurs(kinds.Of(t.Object), t.Record, live, lifecycle.Evidence{Cluster: o.Key}) {
		return err
	}
	if _, err = read(true); err == nil {
		o.standDown(t, live)
	}
	return err
}

// allowRetaking notes, for each resource that another has taken, that the object no longer asks for it. To ask after that
// is a new request. One that had merely stayed would have two owners take the resource from each other for ever.
func (o *owner) allowRetaking() {
	for _, key := range o.trackedKeys() {
		if t := o.tracked[key]; t.Record.LostTo != "" && !t.Record.MayRetake && !o.mayRecover() && !t.Terminating {
			record := t.Record
			record.MayRetake = true
			o.take(lifecycle.Step{Action: lifecycle.Store, Reason: "it is not asked for", Resource: resource.Resource{ID: t.ID, Object: t.Object}, Current: t, Record: record}, nil)
		}
	}
}

// claimFirstPool puts its pool's claim on the agent pool that a cluster is created with.
func (p *pass) claimFirstPool(cluster *resource.Resource) (err error) {
	creation := resource.SettingsOf(cluster.AtCreation)
	profiles, _ := creation["/"+kinds.AgentPool.ShownIn].([]any)
	for _, profile := range profiles {
		fields, _ := profile.(map[string]any)
		name, _ := fields["name"].(string)
		tags, _ := fields["tags"].(map[string]any)
		for _, pool := range p.Pools {
			if pool.Name() != tags[resource.PoolTag] || pool.Infra.DeletionTimestamp != nil {
				continue
			}
			claim := lifecycle.NewClaim(p.Key, pool.Infra.UID)
			if t := p.Tracked[RefTo(pool.Infra)][resource.Canonical(p.AgentPoolID(name))]; t != nil && t.Record.Manages() {
				claim = t.Record.Claim
			}
			if claim.IsClaim() {
				tags[kinds.AgentPool.ClaimTag()] = string(claim)
			}
			cluster.AtCreation, err = creation.Into(cluster.AtCreation)
			return err
		}
	}
	return nil
}
