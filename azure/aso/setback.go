package aso

import (
	"context"
	"encoding/json"
	"reflect"
	"time"

	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// ASO's own retries do harm in two cases, so there its object rests at skip between retries of ours. It repeats a
// failed creation without looking, over whatever someone has made by hand meanwhile. And it forgets its back-off
// whenever Azure accepts a request, so it repeats an operation a second after each failure, which AKS's limit on
// writes does not allow.

const (
	setbackAnnotation  = keyPrefix + "setback"
	pollerIDAnnotation = "serviceoperator.azure.com/poller-resume-id"
)

// setback is the failure for which an object rests. At skip, ASO replaces its account of that with what it reads.
type setback struct {
	Message string      `json:"message"`
	At      metav1.Time `json:"at"`
	// Absent is set once ASO, having stopped writing, has found no such resource. One that appears later is not ours.
	Absent bool `json:"absent,omitempty"`
}

func setbackOf(object resource.Object) (s setback, ok bool) {
	text := object.GetAnnotations()[setbackAnnotation]
	return s, text != "" && skipped(object) && json.Unmarshal([]byte(text), &s) == nil
}

// clearSetback also drops an operation that ASO started just as it was stopped, whose outcome is old news by now.
func clearSetback(object resource.Object) {
	if annotations := object.GetAnnotations(); annotations[setbackAnnotation] != "" {
		delete(annotations, setbackAnnotation)
		delete(annotations, pollerAnnotation)
		delete(annotations, pollerIDAnnotation)
	}
}

// mustRest reports whether ASO has to be kept from retrying a failed write by itself.
func (p *pass) mustRest(ctx context.Context, held resource.Object, record record) bool {
	kind := kindOf(held)
	creating := kind.proof != byName && (record.Creating || record.Missing || record.Origin == Created && !InAzure(held))
	return !following(held) && (creating || kind.rationed && operationFailed(held)) && !p.namespaceIsGoing(ctx, p.owner)
}

// operationFailed is for the kinds that ASO reads before each write.
func operationFailed(held resource.Object) bool {
	state, _ := reflect.ValueOf(held.GetStatus()).Elem().FieldByName("ProvisioningState").Interface().(*string)
	return state != nil && (*state == "Failed" || *state == "Canceled")
}

// namespaceIsGoing is true a few seconds before the ASO objects are deleted. One at skip would leave its resource.
func (m *Manager) namespaceIsGoing(ctx context.Context, owner Owner) bool {
	var namespace corev1.Namespace
	err := m.Client.Get(ctx, client.ObjectKey{Name: owner.Object.GetNamespace()}, &namespace)
	return err == nil && namespace.DeletionTimestamp != nil
}

// WakeForDeletion lets a permanent resource that rests go with its namespace, also if no Sync will be reached.
func (m *Manager) WakeForDeletion(ctx context.Context, owner Owner) error {
	if owner.Protected || !m.namespaceIsGoing(ctx, owner) {
		return nil
	}
	held, err := m.Held(ctx, owner)
	for _, object := range held {
		if s, resting := setbackOf(object); err == nil && resting && !s.Absent && recordOf(object).Permanent && !foundMissing(object) {
			err = m.changePolicy(ctx, object, manage)
		}
	}
	return err
}

// rest takes no lock, as it must get through even if ASO has already gone on to its next attempt.
func (p *pass) rest(ctx context.Context, held resource.Object, s setback) error {
	before := held.DeepCopyObject().(resource.Object)
	setPolicy(held, skip)
	metav1.SetMetaDataAnnotation(metaOf(held), setbackAnnotation, shown(s))
	return p.patchMetadata(ctx, before, held)
}

// whileResting tries again after an edit, or after a wait that doubles up to the retry interval.
func (p *pass) whileResting(ctx context.Context, r resource.Resource, record record, s setback) (State, error) {
	const firstWait, mostDoublings = 2 * time.Second, 16
	held := p.held[resource.Canonical(r.ID)]
	failure := StateOf(held)
	if !s.Absent && foundMissing(held) {
		s.Absent = true
		if err := p.rest(ctx, held, s); err != nil {
			return State{}, err
		}
	}
	if !s.Absent && p.namespaceIsGoing(ctx, p.owner) {
		return failure, p.changePolicy(ctx, held, p.restingPolicy(r, record))
	}
	object, err := p.compose(ctx, r, record)
	if err != nil {
		return State{}, err
	}
	wait := time.Until(s.At.Add(min(p.RetryInterval, firstWait<<min(record.Retries, mostDoublings))))
	if wait > 0 && sameSpec(held, object) {
		p.recheckAfter(wait)
		return failure, nil
	}
	p.recheckAfter(p.RetryInterval)
	return p.retry(ctx, r, record, failure)
}

// foundMissing reports whether ASO, while only reading, has found no such resource.
func foundMissing(held resource.Object) bool {
	ready := verdict(held)
	return ready != nil && ready.Reason == conditions.ReasonAzureResourceNotFound.Name
}
