package webhooks

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// config/webhook/conditions.yaml narrows this one to the few requests that it refuses.
// +kubebuilder:webhook:name=move.aks.infrastructure.cluster.x-k8s.io,path=/validate-move,groups=*,versions=*,resources=*,verbs=update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

const moveWebhookPath = "/validate-move"

// refuseTakingUp keeps ASO from taking up one of our objects that clusterctl move is about to delete. The move has erased
// the policy skip, so an ASO whose default is manage would write the object's spec over the resource.
func refuseTakingUp(context.Context, admission.Request) admission.Response {
	return admission.Denied("clusterctl move is deleting this object, so Azure Service Operator may not take it up again")
}
