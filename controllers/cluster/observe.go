package cluster

import (
	"context"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/controllers/objects"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// observe adds to the snapshot what a plan has asked for.
func (p *pass) observe(ctx context.Context, needs plan.Needs) error {
	for _, request := range needs.SignIns {
		if err := p.signIn(ctx, request); err != nil {
			return err
		}
	}
	if needs.AutoProvisioned {
		p.snapshot.AutoProvisioned = new(p.autoProvisioned(ctx))
	}

	const mostAtOnce = 8
	reads := slices.Collect(maps.Keys(needs.Reads))
	answers := make([]plan.Answer, len(reads))
	var readers errgroup.Group
	readers.SetLimit(mostAtOnce)
	for i, read := range reads {
		readers.Go(func() error {
			var err error
			if answers[i], err = p.read(ctx, read); err != nil {
				answers[i].Error, answers[i].Transient = errorOf(err)
			}
			return ctx.Err()
		})
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	for i, read := range reads {
		p.observations[read] = p.snapshot.Observe(read, answers[i], p.observations[read], needs.Reads[read], rand.Float64())
	}
	return nil
}

func errorOf(err error) (_ *lifecycle.Error, transient bool) {
	if failure, ok := errors.AsType[*arm.Error](err); ok {
		return &lifecycle.Error{Code: failure.Code, Message: failure.Message}, failure.Transient
	}
	return &lifecycle.Error{Message: err.Error()}, true
}

func (p *pass) read(ctx context.Context, read plan.Read) (answer plan.Answer, err error) {
	if read.Source == plan.SecretVersion {
		answer.Version, err = p.secretVersion(ctx, read.Path)
		return answer, err
	}
	azure := p.sessions[read.Signer].session.Azure
	if read.Source == plan.ResourceList {
		items, err := azure.List(ctx, read.Path, read.APIVersion)
		for _, item := range items {
			answer.Items = append(answer.Items, &kinds.Live{ID: item.ID, Type: item.Type, Tags: item.Tags})
		}
		return answer, err
	}
	found, err := azure.Get(ctx, read.Path, read.APIVersion)
	if found != nil {
		answer.Body = found.JSON
	}
	return answer, err
}

// secretVersion changes only with the value of a Secret's key, and is "" for a missing one. It is stored where more
// people can read it than the Secret, so it is a slow hash, and a short one.
func (p *pass) secretVersion(ctx context.Context, path string) (string, error) {
	const iterations, length = 100_000, 4
	name, key, _ := strings.Cut(path, "/")
	secret, err := objects.Find[corev1.Secret](ctx, p.uncached, p.key.Namespace, name)
	if secret == nil {
		return "", err
	}
	if maps.DeleteFunc(secret.Data, func(other string, _ []byte) bool { return key != "" && other != key }); len(secret.Data) == 0 {
		return "", nil
	}
	hash, err := pbkdf2.Key(sha256.New, fmt.Sprintf("%q", secret.Data), fmt.Appendf(nil, "capaks secret %s/%s", p.key.Namespace, name), iterations, length)
	return hex.EncodeToString(hash), err
}

// signIn answers a SignIn. It returns an error only if the pass is to be repeated: others are for the object to report.
func (p *pass) signIn(ctx context.Context, asked plan.SignIn) error {
	ref, place := plan.RefTo(asked.Owner), asked.Placement
	cloud, _ := identity.CloudNamed(place.Environment) // The rules refuse other names.
	in := signedIn{request: identity.Request{
		Owner: asked.Owner, OwnerKind: ref.Kind, Cluster: p.snapshot.Key.Name,
		IdentityRef: place.IdentityRef, Cloud: cloud.With(asked.Endpoints), Subscriptions: []string{place.SubscriptionID},
	}}
	access := plan.Access{Tried: !asked.CheckOnly}
	var err error
	if asked.CheckOnly {
		access.Revoked, err = p.identities.Refuses(ctx, in.request)
	} else {
		in.session, err = p.open(ctx, in.request)
	}
	switch unusable, isUnusable := errors.AsType[*identity.Unusable](err); {
	case objects.LostRace(err):
		return err
	case isUnusable:
		in.session, access.Refusal, access.Revoked = nil, plan.Result{Reason: unusable.Reason, Message: unusable.Message}, unusable.Revoked
	case err != nil:
		in.session, access.Refusal = nil, plan.Waiting(infrav1.InternalErrorReason, "%s", err)
	}
	p.sessions[ref], p.snapshot.Access[ref] = in, access
	if in.session == nil {
		return nil
	}
	if p.lastSessions[ref] != in.session {
		p.lastSessions[ref] = in.session
		maps.DeleteFunc(p.observations, func(read plan.Read, o *plan.Observation) bool { return read.Signer == ref && o.Error != nil })
	}
	if ref.Kind != infrav1.AzureManagedControlPlaneKind || p.snapshot.Cluster == nil {
		return nil
	}
	if asked.Kubeconfig != "" {
		if p.snapshot.Kubeconfig, err = p.publishKubeconfig(ctx, asked.Kubeconfig, in.session); err != nil {
			return err
		}
	}
	if cluster, err := p.connect(ctx); err != nil {
		p.snapshot.Nodes = plan.Nodes{Problem: err.Error()}
	} else {
		p.snapshot.Nodes = cluster.Nodes()
	}
	return nil
}

// open signs in, and brings ASO's credential Secrets up to date.
func (p *pass) open(ctx context.Context, request identity.Request) (*identity.Session, error) {
	if request.Owner.GetDeletionTimestamp() == nil {
		return p.identities.SignIn(ctx, request)
	}
	// The cache outlives an object's last finalizer, and signing in would make a credential that nothing removes.
	if err := p.confirm(ctx, request.Owner); err != nil {
		return nil, err
	}
	return p.identities.SignInToDelete(ctx, request)
}

// autoProvisioned names the Nodes that Karpenter has made. It is "" if the cluster cannot tell.
func (p *pass) autoProvisioned(ctx context.Context) (names string) {
	cluster, err := p.connect(ctx)
	if err == nil {
		names, err = workload.OfKarpenter(ctx, cluster)
	}
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot tell whether auto-provisioned nodes remain")
	}
	return names
}
