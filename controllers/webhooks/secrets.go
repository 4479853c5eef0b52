package webhooks

import (
	"context"
	"fmt"
	"maps"

	authorizationv1 "k8s.io/api/authorization/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
)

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

// authorMayRead asks the API server whether the author of the request may get a Secret.
func (w *webhooks) authorMayRead(ctx context.Context, secret client.ObjectKey) (bool, error) {
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return false, err
	}
	user := request.UserInfo
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets", Namespace: secret.Namespace, Name: secret.Name},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	err = w.client.Create(ctx, review)
	return review.Status.Allowed, err
}
