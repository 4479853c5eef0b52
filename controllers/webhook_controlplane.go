package controllers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/diagnostics"
)

// A cluster's address ranges are on Cluster API's Cluster. Other providers' Clusters must not depend on this manager,
// so the webhook fails open; the controller sends no change to a range that Azure has fixed.
// +kubebuilder:webhook:name=cluster.aks.infrastructure.cluster.x-k8s.io,path=/validate-cluster,groups=cluster.x-k8s.io,versions=v1beta2,resources=clusters,verbs=update,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,admissionReviewVersions=v1

const clusterWebhookPath = "/validate-cluster"

func (p *provider) judgeControlPlane(ctx context.Context, old, proposed *infrav1.AzureManagedControlPlane) (rules.Findings, error) {
	before, err := p.gatherAround(ctx, infrav1.AzureManagedControlPlaneKind, proposed)
	if err != nil {
		return nil, err
	}
	after := before
	before.ControlPlane, after.ControlPlane = old, proposed
	findings := rules.CheckChange(before, after)
	findings = append(findings, p.admitFeatures(proposed).Since(p.admitFeatures(old))...)
	if old == nil || !equality.Semantic.DeepEqual(old.Spec.CloudEndpoints, proposed.Spec.CloudEndpoints) {
		if err := p.IdentityLimits.CheckCloud(identity.Cloud{}.With(proposed.Spec.CloudEndpoints)); err != nil {
			findings = append(findings, forbidden(infrav1.AzureManagedControlPlaneKind, proposed, "cloudEndpoints", err))
		}
	}
	unreadable, err := p.judgeSentSecrets(ctx, before, after)
	if findings = append(findings, unreadable...); err != nil || old == nil {
		return findings, err
	}
	live, err := p.liveFor(ctx, after)
	return append(findings, live.CheckControlPlaneUpdate(old, after)...), err
}

// judgeSentSecrets refuses a Secret that its author may not read, as AKS puts such values on the Nodes.
func (p *provider) judgeSentSecrets(ctx context.Context, before, after render.Manifests) (rules.Findings, error) {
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
		if allowed, err := p.authorMayRead(ctx, secret); err != nil {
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
		m.Cluster = standInCluster(client.ObjectKeyFromObject(m.ControlPlane))
	}
	declared, _ := render.ControlPlane(m, render.LiveCluster{}) // What cannot be rendered is not sent.
	for _, r := range declared {
		if r.ID == m.ClusterID() {
			return r.Declared()
		}
	}
	return nil
}

func forbidden(kind string, o client.Object, specField string, cause error) rules.Finding {
	return rules.Finding{Kind: kind, Name: o.GetName(), Problem: field.Forbidden(field.NewPath("spec", specField), cause.Error())}
}

// liveFor holds manifests against ASO's latest account of their cluster.
func (p *provider) liveFor(ctx context.Context, m render.Manifests) (rules.Live, error) {
	if m.Cluster == nil || m.ControlPlane == nil {
		return rules.Live{}, nil
	}
	held, err := p.heldCluster(ctx, m)
	if held == nil || held.Status.Id == nil {
		return rules.Live{}, err
	}
	live := liveCluster(m.ControlPlane, &held.Status)
	// Manifests that cannot be rendered agree with nothing, and the rules say what is wrong with them.
	declared, _ := render.ControlPlane(m, live)
	if len(declared) == 0 {
		return rules.Live{}, nil
	}
	compared, err := compareCluster(m, declared, &held.Status)
	return rules.Live{Agrees: compared.agrees(), NodeSubnetID: live.NodeSubnetID}, err
}

func (p *provider) admitCluster(ctx context.Context, request admission.Request) admission.Response {
	findings, err := p.judgeCluster(ctx, request)
	return failOpen(rules.ClusterKind, request.Name, findings, err)
}

// failOpen answers for one of Cluster API's kinds, which an error of ours must not hold up.
func failOpen(kind, name string, findings rules.Findings, err error) admission.Response {
	if err != nil {
		return admission.Allowed("").WithWarnings("not checked against AKS's rules: " + err.Error())
	}
	warnings, refusal := verdict(clusterv1.GroupVersion.WithKind(kind).GroupKind(), name, findings)
	response := admission.Allowed("").WithWarnings(warnings...)
	if refusal != nil {
		response.Allowed, response.Result = false, &refusal.ErrStatus
	}
	return response
}

func (p *provider) judgeCluster(ctx context.Context, request admission.Request) (rules.Findings, error) {
	old, proposed := &clusterv1.Cluster{}, &clusterv1.Cluster{}
	err := errors.Join(json.Unmarshal(request.OldObject.Raw, old), json.Unmarshal(request.Object.Raw, proposed))
	if err != nil || equality.Semantic.DeepEqual(old.Spec.ClusterNetwork, proposed.Spec.ClusterNetwork) {
		return nil, err
	}
	before, err := p.gather(ctx, client.ObjectKeyFromObject(proposed))
	if err != nil || before.ControlPlane == nil {
		return nil, err
	}
	after := before
	before.Cluster, after.Cluster = old, proposed
	live, err := p.liveFor(ctx, after)
	return append(rules.CheckChange(before, after), live.CheckClusterUpdate(old, after)...), err
}

func (p *provider) judgeIdentity(ctx context.Context, old, proposed *infrav1.AzureClusterIdentity) (rules.Findings, error) {
	findings := rules.CheckIdentity(proposed)
	if old != nil {
		findings = findings.Since(rules.CheckIdentity(old))
	}
	for _, file := range [][2]string{
		{"certPath", proposed.Spec.CertPath}, {"userAssignedIdentityCredentialsPath", proposed.Spec.UserAssignedIdentityCredentialsPath},
	} {
		if err := p.IdentityLimits.CheckFile(file[1], proposed.Namespace); file[1] != "" && err != nil {
			findings = append(findings, forbidden(infrav1.AzureClusterIdentityKind, proposed, file[0], err))
		}
	}
	// Any edit counts: a credential is copied to the namespaces that the identity allows, where it can be read.
	secret, reads := identity.SecretOf(proposed)
	if !reads {
		return findings, nil
	}
	allowed, err := p.authorMayRead(ctx, secret)
	if err == nil && !allowed {
		findings = append(findings, forbidden(infrav1.AzureClusterIdentityKind, proposed, "clientSecret",
			fmt.Errorf("you may not get Secret %s, so no identity of yours may use it: ask for that right, or name another Secret", secret)))
	}
	return findings, err
}

func (p *provider) authorMayRead(ctx context.Context, secret client.ObjectKey) (bool, error) {
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return false, err
	}
	review := diagnostics.ReviewFor(request.UserInfo)
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets", Namespace: secret.Namespace, Name: secret.Name}
	err = p.client.Create(ctx, review)
	return review.Status.Allowed, err
}
