package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/api/equality"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

// A cluster's address ranges are on Cluster API's Cluster. Other providers' Clusters must not depend on this manager,
// so the webhook fails open; the controller sends no change to a range that Azure has fixed.
// +kubebuilder:webhook:name=cluster.aks.infrastructure.cluster.x-k8s.io,path=/validate-cluster,groups=cluster.x-k8s.io,versions=v1beta2,resources=clusters,verbs=update,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

const clusterWebhookPath = "/validate-cluster"

func (w *webhooks) validateControlPlane(ctx context.Context, old, proposed *infrav1.AzureManagedControlPlane) (rules.Findings, error) {
	before, err := w.gatherAround(ctx, proposed)
	if err != nil {
		return nil, err
	}
	after := before
	before.ControlPlane, after.ControlPlane = old, proposed
	findings := rules.CheckChange(before, after)
	findings = append(findings, w.Karpenter.Admit(proposed).Since(w.Karpenter.Admit(old))...)
	if old == nil || !equality.Semantic.DeepEqual(old.Spec.CloudEndpoints, proposed.Spec.CloudEndpoints) {
		if err := w.IdentityLimits.CheckCloud(identity.Cloud{}.With(proposed.Spec.CloudEndpoints)); err != nil {
			findings = append(findings, forbidden(infrav1.AzureManagedControlPlaneKind, proposed, "cloudEndpoints", err))
		}
	}
	unreadable, err := w.validateSentSecrets(ctx, before, after)
	if findings = append(findings, unreadable...); err != nil || old == nil {
		return findings, err
	}
	records, err := w.recordsOf(ctx, proposed)
	return append(findings, records.ForRules(after).CheckControlPlaneUpdate(old, after)...), err
}

// validateSentSecrets refuses a Secret that its author may not read, as AKS puts such values on the Nodes.
func (w *webhooks) validateSentSecrets(ctx context.Context, before, after render.Manifests) (rules.Findings, error) {
	var findings rules.Findings
	was, is := declaredCluster(before), declaredCluster(after)
	for _, block := range []struct{ field, secret string }{
		{"windowsProfile", "adminPassword"}, {"servicePrincipalProfile", "secret"}, {"aadProfile", "serverAppSecret"},
	} {
		path := "/" + block.field + "/" + block.secret
		reference := is.Only(path)
		name, named := reference[path+"/name"].(string)
		if !named || maps.Equal(reference, was.Only(path)) {
			continue
		}
		secret := client.ObjectKey{Namespace: after.ControlPlane.Namespace, Name: name}
		if allowed, err := w.authorMayRead(ctx, secret); err != nil {
			return nil, err
		} else if !allowed {
			findings = append(findings, forbidden(infrav1.AzureManagedControlPlaneKind, after.ControlPlane, block.field,
				fmt.Errorf("you may not get Secret %s, so you may not have it sent to Azure: ask for that right, or name another Secret", secret)))
		}
	}
	return findings, nil
}

// declaredCluster returns what a control plane says of its cluster, patches included, in whichever mode they apply.
func declaredCluster(m render.Manifests) resource.Settings {
	if m.ControlPlane == nil {
		return nil
	}
	m.ControlPlane, m.Pools = m.ControlPlane.DeepCopy(), nil
	m.ControlPlane.Spec.Management.Mode = infrav1.ModeAdopt
	if m.Cluster == nil {
		m.Cluster = &clusterv1.Cluster{ObjectMeta: m.ControlPlane.ObjectMeta}
	}
	declared, _ := render.ControlPlane(m, render.LiveCluster{}) // What cannot be rendered is not sent.
	for _, r := range declared {
		if r.ID == m.ClusterID() {
			return r.Declared()
		}
	}
	return nil
}

func (w *webhooks) admitCluster(ctx context.Context, request admission.Request) admission.Response {
	findings, err := w.validateCluster(ctx, request)
	return failOpen(rules.ClusterKind, request.Name, findings, err)
}

func (w *webhooks) validateCluster(ctx context.Context, request admission.Request) (rules.Findings, error) {
	old, proposed := &clusterv1.Cluster{}, &clusterv1.Cluster{}
	err := errors.Join(json.Unmarshal(request.OldObject.Raw, old), json.Unmarshal(request.Object.Raw, proposed))
	if err != nil || equality.Semantic.DeepEqual(old.Spec.ClusterNetwork, proposed.Spec.ClusterNetwork) {
		return nil, err
	}
	before, err := w.objects.Gather(ctx, client.ObjectKeyFromObject(proposed))
	if err != nil || before.ControlPlane == nil {
		return nil, err
	}
	after := before
	before.Cluster, after.Cluster = old, proposed
	records, err := w.recordsOf(ctx, before.ControlPlane)
	return append(rules.CheckChange(before, after), records.ForRules(after).CheckClusterUpdate(old, after)...), err
}
