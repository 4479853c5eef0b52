package cluster

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/capaks/cluster-api-provider-aks/azure/arm"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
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

// renewOffers has the offers that a plan reports read again, where that is due.
func (p *pass) renewOffers(reads map[plan.OfferKey]plan.Read) {
	for key, read := range reads {
		if session := p.sessions[read.Signer].session; session != nil {
			p.offers.renew(key, read, offerReader{Reader: session.Azure, cluster: p.key, clientID: session.ClientID()}, p.snapshot.Now)
		}
	}
}

func errorOf(err error) (_ *lifecycle.Error, transient bool) {
	if failure, ok := errors.AsType[*arm.Error](err); ok {
		return &lifecycle.Error{Code: failure.Code, Message: failure.Message}, failure.Transient
	}
	return &lifecycle.Error{Message: err.Error()}, true
}

func (p *pass) read(ctx context.Context, read plan.Read) (answer plan.Answer, err error) {
	switch read.Source {
	case plan.SecretVersion:
		return p.readSecret(ctx, read.Path)
	case plan.PreflightList:
		return p.readPreflightList(ctx, read)
	case plan.DisruptionBudgets:
		return p.readBudgets(ctx, read)
	}
	azure := p.sessions[read.Signer].session.Azure
	if read.Source == plan.ClusterAuthority {
		kubeconfig, err := azure.UserKubeconfig(ctx, read.Path, read.APIVersion)
		return plan.Answer{Version: readKubeconfig(kubeconfig).authorityHash()}, err
	}
	if read.Source == plan.ResourceList {
		items, err := azure.ListWhere(ctx, read.Path, read.APIVersion, read.Filter)
		for _, item := range items {
			answer.Items = append(answer.Items, &kinds.Live{ID: item.ID, Type: item.Type, Tags: item.Tags, Properties: item.Properties})
		}
		return answer, err
	}
	found, err := azure.Get(ctx, read.Path, read.APIVersion)
	if found != nil {
		answer.Body = found.JSON
	}
	return answer, err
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
