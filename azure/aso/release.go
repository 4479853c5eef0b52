package aso

import (
	"context"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Release lets go of all the owner's ASO objects, and leaves Azure as it is. It reports whether they are gone.
func (m *Manager) Release(ctx context.Context, owner Owner) (bool, error) {
	m.finished.Delete(owner.Object.GetUID())
	m.patrols.byOwner.Delete(owner.Object.GetUID())
	p, err := m.newPass(ctx, owner, nil)
	if err != nil {
		return false, err
	}
	for key := range p.held {
		if err := p.release(ctx, key); err != nil {
			return false, err
		}
	}
	return len(p.held) == 0, nil
}

// Pause stops ASO from writing for the owner. The next Sync lets it go on.
func (m *Manager) Pause(ctx context.Context, owner Owner) error {
	m.patrols.byOwner.Delete(owner.Object.GetUID())
	held, err := m.Held(ctx, owner)
	if err != nil {
		return err
	}
	for _, object := range held {
		if err := m.changePolicy(ctx, object, skip); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) release(ctx context.Context, key string) error {
	return p.deleteObject(ctx, p.held[key], skip)
}

func (p *pass) deleteObject(ctx context.Context, object resource.Object, policy annotations.ReconcilePolicyValue) error {
	// Detaching deletes nothing either, and saves a write; but only a change to skip wakes an ASO that is backing off.
	alreadyHarmless := policy == skip && policyOf(object) == detach && object.GetDeletionTimestamp() == nil
	if !alreadyHarmless {
		if err := p.changePolicy(ctx, object, policy); err != nil {
			return err
		}
	}
	if object.GetDeletionTimestamp() != nil {
		return nil
	}
	if err := p.Client.Delete(ctx, object); err != nil {
		return client.IgnoreNotFound(err)
	}
	object.SetDeletionTimestamp(new(metav1.Now())) // For the rest of this pass, which must see it as busy.
	return nil
}

// Protect makes sure that nothing in Azure is deleted along with the owner's ASO objects.
func (m *Manager) Protect(ctx context.Context, owner Owner) error {
	held, err := m.Held(ctx, owner)
	if err != nil {
		return err
	}
	for _, object := range held {
		if policyOf(object) != manage {
			continue
		}
		if err := m.changePolicy(ctx, object, detach); err != nil {
			return err
		}
	}
	return nil
}
