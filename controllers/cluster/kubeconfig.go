package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/cluster-api/util/secret"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// absentCAKey stands where Cluster API expects the CA's private key, which AKS never hands out. The kubeadm
// bootstrap provider, which a ClusterClass must name, refuses an empty one.
const absentCAKey = "AKS keeps this key"

// publishKubeconfig copies ASO's export to the Secrets that Cluster API and people read. It returns an error only if
// the pass is to be repeated: others are for the control plane to report. With no host, the stored one stays.
func (p *pass) publishKubeconfig(ctx context.Context, exportName, host string, in signedIn) (plan.Kubeconfig, error) {
	export, err := objects.Find[corev1.Secret](ctx, p.objects.Reader, p.key.Namespace, exportName)
	if export == nil || len(export.Data[render.AdminKubeconfigKey])+len(export.Data[render.UserKubeconfigKey]) == 0 {
		return plan.Kubeconfig{Result: plan.Waiting(infrav1.WaitingForKubeconfigReason, "waiting for ASO to write Secret %s", exportName)}, err
	}
	stored, err := p.storedKubeconfig(ctx)
	if err != nil {
		return plan.Kubeconfig{}, err
	}
	admin, forPeople := readKubeconfig(export.Data[render.AdminKubeconfigKey]), readKubeconfig(export.Data[render.UserKubeconfigKey])
	var storedHost string
	if stored != nil {
		storedHost = admin.orRead(stored.Data[secret.KubeconfigDataName]).host
	}
	host = cmp.Or(host, storedHost, admin.host, forPeople.host)
	renewAt, err := p.copyExport(ctx, admin.withHost(host), forPeople.withHost(host).content, stored, in)
	if unusable, ok := errors.AsType[*identity.Unusable](err); ok {
		return plan.Kubeconfig{Result: plan.Result{Reason: unusable.Reason, Message: unusable.Message}}, nil
	}
	retryAt := p.snapshot.Now.Add(min(p.RetryInterval, p.PollInterval))
	switch refusal, fromAzure := errors.AsType[*arm.Error](err); {
	case err == nil, objects.LostRace(err):
		return plan.Kubeconfig{Result: plan.Ready, RenewAt: renewAt, Host: host, WasStored: host == storedHost, Authority: cmp.Or(admin.authorityHash(), forPeople.authorityHash())}, err
	case fromAzure:
		return plan.Kubeconfig{Result: plan.AzureError(refusal.Transient, "getting a token for the kubeconfig: %s", refusal), RenewAt: retryAt}, nil
	}
	return plan.Kubeconfig{Result: plan.Waiting(infrav1.InternalErrorReason, "%s", err), RenewAt: retryAt}, nil
}

// copyExport returns when the kubeconfig's token is to be renewed, if it has one. stored may be nil.
func (p *pass) copyExport(ctx context.Context, admin parsedKubeconfig, forPeople []byte, stored *corev1.Secret, in signedIn) (renewAt time.Time, err error) {
	if len(forPeople) > 0 {
		if err := p.storeSecret(ctx, render.UserKubeconfigSecret, map[string][]byte{secret.KubeconfigDataName: forPeople}, nil); err != nil {
			return renewAt, err
		}
	}
	config, annotations := kubeconfig{content: admin.content}, map[string]string{}
	if len(config.content) == 0 {
		config, err = p.withToken(ctx, in, forPeople, stored)
		annotations[RenewAtAnnotation], annotations[tokenForAnnotation] = config.renewAt.UTC().Format(time.RFC3339), config.tokenFor
	}
	if err != nil {
		return renewAt, err
	}
	parsed := admin.orRead(config.content)
	if parsed.err != nil {
		return renewAt, parsed.err
	}
	if err := p.storeSecret(ctx, secret.Kubeconfig, map[string][]byte{secret.KubeconfigDataName: config.content}, annotations); err != nil {
		return renewAt, err
	}
	return config.renewAt, p.storeSecret(ctx, secret.ClusterCA, map[string][]byte{secret.TLSCrtDataName: parsed.authority, secret.TLSKeyDataName: []byte(absentCAKey)}, nil)
}

// connect returns the connection to the cluster's own API server.
func (p *pass) connect(ctx context.Context) (*workload.Cluster, error) {
	stored, err := p.storedKubeconfig(ctx)
	if stored == nil {
		return nil, cmp.Or(err, errors.New("the cluster has no kubeconfig yet"))
	}
	return p.workloads.Connect(p.key, stored.Data[secret.KubeconfigDataName])
}
