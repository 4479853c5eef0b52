package controllers

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// +kubebuilder:webhook:name=azuremanagedcontrolplane.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azuremanagedcontrolplane,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azuremanagedcontrolplanes,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=azuremanagedmachinepool.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azuremanagedmachinepool,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azuremanagedmachinepools,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=azureclusteridentity.aks.infrastructure.cluster.x-k8s.io,path=/validate-infrastructure-cluster-x-k8s-io-v1beta1-azureclusteridentity,groups=infrastructure.cluster.x-k8s.io,versions=v1beta1,resources=azureclusteridentities,verbs=create;update,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

func (p *provider) setupWebhooks(mgr ctrl.Manager) error {
	// The controllers' client holds back a read until their writes are over, and such a write may be the very one
	// that is being admitted. Admission therefore reads the cache as it is.
	cached, err := client.New(mgr.GetConfig(), client.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		Cache: &client.CacheOptions{Reader: mgr.GetCache()},
	})
	if err != nil {
		return err
	}
	p = &provider{Options: p.Options, gatherer: p.glance, client: cached}

	mgr.GetWebhookServer().Register(machinePoolWebhookPath, &admission.Webhook{Handler: admission.HandlerFunc(p.admitMachinePool)})
	mgr.GetWebhookServer().Register(clusterWebhookPath, &admission.Webhook{Handler: admission.HandlerFunc(p.admitCluster)})
	return errors.Join(
		validate(mgr, &infrav1.AzureCluster{}, infrav1.AzureClusterKind, p.judgeNetwork),
		validate(mgr, &infrav1.AzureClusterTemplate{}, infrav1.AzureClusterTemplateKind, judgeAlone(rules.CheckNetworkTemplate)),
		validate(mgr, &infrav1.AzureManagedControlPlane{}, infrav1.AzureManagedControlPlaneKind, p.judgeControlPlane),
		validate(mgr, &infrav1.AzureManagedMachinePool{}, infrav1.AzureManagedMachinePoolKind, p.judgePool),
		validate(mgr, &infrav1.AzureClusterIdentity{}, infrav1.AzureClusterIdentityKind, p.judgeIdentity),
	)
}

// judge returns what an object brings that was not there before. old is nil when it is being created.
type judge[T client.Object] func(ctx context.Context, old, proposed T) (rules.Findings, error)

func (p *provider) gatherAround(ctx context.Context, kind string, o client.Object) (render.Manifests, error) {
	name, err := p.clusterNameOf(ctx, kind, o)
	if err != nil {
		return render.Manifests{}, err
	}
	return p.gather(ctx, client.ObjectKey{Namespace: o.GetNamespace(), Name: name})
}

func validate[T client.Object](mgr ctrl.Manager, example T, kind string, judge judge[T]) error {
	return ctrl.NewWebhookManagedBy(mgr, example).WithValidator(validator[T]{kind: kind, judge: judge}).Complete()
}

type validator[T client.Object] struct {
	kind  string
	judge judge[T]
}

func (v validator[T]) ValidateCreate(ctx context.Context, proposed T) (admission.Warnings, error) {
	var none T
	return v.answer(ctx, none, proposed)
}

// ValidateUpdate lets metadata change freely, so that no rule can keep a finalizer from being removed.
func (v validator[T]) ValidateUpdate(ctx context.Context, old, proposed T) (admission.Warnings, error) {
	if equality.Semantic.DeepEqual(specOf(old), specOf(proposed)) || isWriteBack(old, proposed) {
		return nil, nil
	}
	return v.answer(ctx, old, proposed)
}

// isWriteBack is true of an update that holds only what the provider fills in, which no rule is about.
func isWriteBack(old, proposed client.Object) bool {
	switch old := old.(type) {
	case *infrav1.AzureManagedMachinePool:
		return equality.Semantic.DeepEqual(declaredSpec(old), declaredSpec(proposed))
	case *infrav1.AzureManagedControlPlane:
		spec := proposed.(*infrav1.AzureManagedControlPlane).Spec
		spec.ControlPlaneEndpoint = infrav1.APIEndpoint{}
		return equality.Semantic.DeepEqual(old.Spec, spec)
	}
	return false
}

func (validator[T]) ValidateDelete(context.Context, T) (admission.Warnings, error) {
	return nil, nil
}

func (v validator[T]) answer(ctx context.Context, old, proposed T) (admission.Warnings, error) {
	findings, err := v.judge(ctx, old, proposed)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	warnings, refusal := verdict(infrav1.GroupVersion.WithKind(v.kind).GroupKind(), proposed.GetName(), findings)
	if refusal != nil {
		return warnings, refusal
	}
	return warnings, nil
}

// verdict returns no refusal if there are only warnings.
func verdict(kind schema.GroupKind, name string, findings rules.Findings) (admission.Warnings, *apierrors.StatusError) {
	var warnings admission.Warnings
	var problems field.ErrorList
	for _, finding := range findings {
		problem := *finding.Problem
		if finding.Kind != kind.Kind || finding.Name != name {
			problem.Field = finding.Kind + " " + finding.Name + ": " + problem.Field
		}
		if finding.Warning {
			warnings = append(warnings, finding.String())
		} else {
			problems = append(problems, &problem)
		}
	}
	if len(problems) == 0 {
		return warnings, nil
	}
	return warnings, apierrors.NewInvalid(kind, name, problems)
}
