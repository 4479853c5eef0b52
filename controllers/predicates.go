package controllers

import (
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

var isRelabelling = predicate.Or[client.Object](predicate.LabelChangedPredicate{}, predicate.AnnotationChangedPredicate{})

// isEdit ignores changes to status alone. The start of a deletion is a new generation.
var isEdit = predicate.Or(predicate.GenerationChangedPredicate{}, isRelabelling)

var edited = builder.WithPredicates(isEdit)

// editedByOthers is edited, less the provider IDs that a pool's own pass has written.
func (p *provider) editedByOthers() builder.Predicates {
	return builder.WithPredicates(isEdit, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		own := p.ownGenerations.CompareAndDelete(e.ObjectNew.GetUID(), e.ObjectNew.GetGeneration())
		return !own || isRelabelling.Update(e)
	}})
}

// redeclared is edited, less the changes to a pool's provider IDs, which follow each Node and concern no other object.
var redeclared = builder.WithPredicates(isEdit, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, is := declaredSpec(e.ObjectOld), declaredSpec(e.ObjectNew)
	return !equality.Semantic.DeepEqual(was, is) || e.ObjectNew.GetDeletionTimestamp() != nil || isRelabelling.Update(e)
}})

func declaredSpec(o client.Object) any {
	pool, ok := o.(*infrav1.AzureManagedMachinePool)
	if !ok {
		return specOf(o) // The cache drops a MachinePool's provider IDs.
	}
	spec := pool.Spec
	spec.ProviderIDList = nil
	return spec
}

// controlPlaneMoved ignores a control plane's conditions and finalizers, which the cluster's other objects do not read.
var controlPlaneMoved = builder.WithPredicates(predicate.Or(isEdit, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, is := e.ObjectOld.(*infrav1.AzureManagedControlPlane).Status, e.ObjectNew.(*infrav1.AzureManagedControlPlane).Status
	was.Conditions, is.Conditions = nil, nil
	return !equality.Semantic.DeepEqual(was, is)
}}))

// notJustWritten ignores the arrival of a Secret that one of our objects controls, as that object's pass wrote it.
var notJustWritten = builder.WithPredicates(predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
	owner := metav1.GetControllerOfNoCopy(e.Object)
	return owner == nil || owner.APIVersion != infrav1.GroupVersion.String()
}})

var asoHasNews = builder.WithPredicates(isASONews)

// isASONews ignores an ASO object until ASO has something to say about it.
var isASONews = predicate.Funcs{
	CreateFunc: func(e event.CreateEvent) bool { return aso.IsNews(nil, e.Object.(resource.Object)) },
	UpdateFunc: func(e event.UpdateEvent) bool {
		return aso.IsNews(e.ObjectOld.(resource.Object), e.ObjectNew.(resource.Object))
	},
}
