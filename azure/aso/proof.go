package aso

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	capiannotations "sigs.k8s.io/cluster-api/util/annotations"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// originOf decides on what grounds a resource can be ours.
func (p *pass) originOf(ctx context.Context, r resource.Resource, live *arm.Resource) (Origin, error) {
	if live == nil {
		return Created, nil
	}
	origin, err := p.provenOrigin(ctx, r, live)
	if r.IfForeign == resource.Adopt && (origin == Foreign || origin == Created) {
		return Adopted, err
	}
	return origin, err
}

func (p *pass) provenOrigin(ctx context.Context, r resource.Resource, live *arm.Resource) (Origin, error) {
	parent, err := p.parentOrigin(ctx, r.Object)
	if err != nil || p.ceded(r) {
		return Foreign, err
	}
	// CAPZ tags neither pools nor subnets. A group's tag says nothing about its contents.
	inherited := parent == Inherited && kindOfID(parentOf(r.Object)) != groupKind

	switch kind := kindOf(r.Object); {
	case kind.standsFor != "":
		return p.referentOrigin(ctx, live.Properties[kind.standsFor])
	case kind.proof == byName, kind.proof == byParent && parent != Foreign:
		return Recovered, nil
	case kind.proof == byTag:
		origin := p.taggedOrigin(live)
		if origin == Recovered && kind.content && parent == Created {
			return Created, nil // It was created inline with its parent.
		}
		if origin != Foreign || live.Tag(resource.OwnerTag) != "" {
			return origin, nil
		}
	default:
		if listed, err := p.inLiveLedger(ctx, r.ID); err != nil || listed {
			return Recovered, err
		}
	}
	if inherited {
		return Inherited, nil
	}
	return Foreign, nil
}

func (p *pass) taggedOrigin(live *arm.Resource) Origin {
	owner := live.Tag(resource.OwnerTag)
	switch {
	case owner == p.owner.Object.GetNamespace()+"/"+p.owner.Cluster:
		return Recovered
	case owner == "" && live.Tag(resource.CAPZTagPrefix+p.owner.Cluster) == resource.CAPZOwned:
		return Inherited
	}
	return Foreign
}

// lostToAnother reports whether a resource that we hold as ours has turned out not to be. One that we took over
// has no tag of ours until its first write succeeds.
func (p *pass) lostToAnother(r resource.Resource, record record, live *arm.Resource) bool {
	if live == nil || kindOf(r.Object).proof != byTag || p.taggedOrigin(live) != Foreign {
		return false
	}
	owner := live.Tag(resource.OwnerTag)
	return record.Origin == Created || owner != "" && owner != record.TakenFrom
}

// madeInOurStead reports whether someone else has made a resource while our own creation of it was failing.
func (p *pass) madeInOurStead(ctx context.Context, r resource.Resource, live *arm.Resource) (bool, error) {
	key := resource.Canonical(r.ID)
	held := p.held[key]
	s, resting := setbackOf(held)
	if live == nil || held.GetDeletionTimestamp() != nil || StateOf(held).Phase != Failed {
		return false, nil
	}
	if kindOf(held).proof == byTag {
		return s.Absent && p.taggedOrigin(live) == Foreign, nil
	}
	if untagged, err := p.needsLedger(ctx, key); err != nil || !untagged || s.Absent {
		return untagged, err
	}
	// One that ASO has seen, or that was only paused, has been ours.
	if !resting && (InAzure(held) || skipped(held)) {
		return false, nil
	}
	// A creation that seemed to fail may only have lost its reply. The resource is then as we sent it.
	if record := recordOf(held); record.Origin != Created || !record.Missing && held.GetGeneration() > 1 {
		return false, nil
	}
	settings, err := Baseline(r.Object, live)
	return !bearsOut(map[string]any(settings), map[string]any(settingsOf(held).Without("/azureName", "/owner"))), err
}

// bearsOut reports whether a live value could be what Azure made of the one sent. Azure fills in fields, also in the
// items of a list, and does not show all that it is sent.
func bearsOut(live, sent any) bool {
	switch sent := sent.(type) {
	case map[string]any:
		fields, _ := live.(map[string]any)
		for key, value := range sent {
			if has, ok := fields[key]; ok && !bearsOut(has, value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := live.([]any)
		return slices.EqualFunc(items, sent, bearsOut)
	}
	return sameValue(live, sent)
}

// ceded is true of a resource that is someone else's, whatever the ledger says.
func (p *pass) ceded(r resource.Resource) bool {
	held := p.held[resource.Canonical(r.ID)]
	return held != nil && recordOf(held).Ceded || p.owner.Object.GetAnnotations()[cededAnnotation(r)] != ""
}

const cededPrefix = keyPrefix + "ceded-"

func cededAnnotation(r resource.Resource) string {
	return cededPrefix + resource.Hash(resource.Canonical(r.ID))
}

// disown notes on an owner that is being deleted what it has ceded. The ASO object goes before the ledger does, so a
// deletion that started again would take the resource for ours.
func (p *pass) disown(ctx context.Context, r resource.Resource) error {
	noted := p.owner.Object.DeepCopyObject().(client.Object)
	if !capiannotations.AddAnnotations(noted, map[string]string{cededAnnotation(r): r.ID}) {
		return nil
	}
	return p.Client.Patch(ctx, noted, client.MergeFrom(p.owner.Object))
}

func (p *pass) otherOwner(live *arm.Resource) string {
	if owner := live.Tag(resource.OwnerTag); owner != "" {
		return "belongs to Cluster " + owner
	}
	return "already exists and was not created for this Cluster"
}

// parentOrigin says how an object's parent came to be this cluster's, whichever of its objects holds it.
func (p *pass) parentOrigin(ctx context.Context, object resource.Object) (Origin, error) {
	return p.heldOrigin(ctx, parentOf(object))
}

func (p *pass) referentOrigin(ctx context.Context, property json.RawMessage) (Origin, error) {
	var id string
	_ = json.Unmarshal(property, &id) // An absent property names nothing.
	if origin, err := p.heldOrigin(ctx, id); err != nil || origin == Foreign {
		return Foreign, err
	}
	return Recovered, nil
}

func (p *pass) heldOrigin(ctx context.Context, id string) (Origin, error) {
	holders, err := p.holders(ctx, id)
	for _, holder := range holders {
		if p.inThisCluster(holder) && OriginOf(holder) != Foreign {
			return OriginOf(holder), nil
		}
	}
	return Foreign, err
}

func (p *pass) inThisCluster(object resource.Object) bool {
	return object.GetNamespace() == p.owner.Object.GetNamespace() &&
		object.GetLabels()[clusterv1.ClusterNameLabel] == p.owner.Cluster
}

// otherHolders returns other owners' ASO objects for a resource.
func (p *pass) otherHolders(ctx context.Context, id string) ([]resource.Object, error) {
	holders, err := p.holders(ctx, id)
	return slices.DeleteFunc(holders, func(holder resource.Object) bool {
		return holder.GetNamespace() == p.owner.Object.GetNamespace() && holder.GetLabels()[OwnerLabel] == p.owner.label()
	}), err
}

func describeHolder(object resource.Object) string {
	cluster := fmt.Sprintf("Cluster %s/%s", object.GetNamespace(), object.GetLabels()[clusterv1.ClusterNameLabel])
	if owner := metav1.GetControllerOf(object); owner != nil {
		return fmt.Sprintf("%s %s of %s", owner.Kind, owner.Name, cluster)
	}
	return cluster
}
