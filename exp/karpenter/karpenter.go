// Package karpenter keeps what a self-hosted Karpenter needs inside its cluster: its settings, a bootstrap token and
// the values of its chart. Its identity is among the control plane's Azure resources, which package render declares.
package karpenter

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/clock"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/plan"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/workload"
)

// Gate is the name of the feature gate.
const Gate = "Karpenter"

const (
	gateIsOff = "the feature gate " + Gate + " is off: start the manager with --feature-gates=" + Gate + "=true " +
		"(with clusterctl, set EXP_KARPENTER=true), or use spec.nodeProvisioningProfile"

	// timeout bounds the work on a cluster that does not answer, which occupies a controller's worker.
	timeout = 20 * time.Second
)

// Feature implements workload.Karpenter. With its gate off it sets nothing up, and still removes what it once did.
type Feature struct {
	enabled  bool
	clock    clock.PassiveClock
	networks *cache.Expiring
}

// New returns the Feature.
func New(enabled bool, clock clock.PassiveClock) *Feature {
	return &Feature{enabled: enabled, clock: clock, networks: cache.NewExpiring()}
}

// Admit refuses spec.karpenter while the gate is off.
func (f *Feature) Admit(controlPlane *infrav1.AzureManagedControlPlane) rules.Findings {
	if f.enabled || controlPlane == nil || controlPlane.Spec.Karpenter == nil {
		return nil
	}
	return rules.Findings{{
		Kind: infrav1.AzureManagedControlPlaneKind, Name: controlPlane.Name,
		Problem: field.Forbidden(field.NewPath("spec", "karpenter"), gateIsOff),
	}}
}

// Reconcile brings the workload cluster up to date, or clears it of a Karpenter that has been removed.
func (f *Feature) Reconcile(ctx context.Context, c *workload.KarpenterCluster) plan.Result {
	last, err := recall(c)
	if err != nil {
		return plan.Waiting(infrav1.KarpenterNotConfiguredReason, "%s", err)
	}
	if c.Removed {
		result, cleared := remove(ctx, c, last)
		if cleared {
			c.Status.Karpenter = nil
		} else if err := f.maintain(ctx, c, last); err != nil {
			result.Message += ". Meanwhile its settings cannot be kept current: " + err.Error()
		}
		return result
	}
	switch err := f.maintain(ctx, c, last); {
	case errors.Is(err, errTooEarly):
		return plan.Waiting(infrav1.WaitingReason, "%s", err)
	case err != nil:
		return plan.Waiting(infrav1.KarpenterNotConfiguredReason, "Karpenter's settings cannot be kept current: %s", err)
	}
	return plan.Ready
}

var errTooEarly = errors.New("waiting for the cluster and Karpenter's identity")

func (f *Feature) maintain(ctx context.Context, c *workload.KarpenterCluster, last *record) error {
	if !f.enabled {
		return errors.New(gateIsOff)
	}
	if c.Cluster == nil || c.Identity.ClientID == "" || c.Manifests.ControlPlane.Spec.ControlPlaneEndpoint.Host == "" {
		return errTooEarly
	}
	if err := checkSuitable(c.Cluster); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	in := inputs{spec: render.Karpenter(*c.Manifests.ControlPlane.Spec.Karpenter), place: c.Manifests.Placement(), cluster: c.Cluster}
	client, err := c.Workload(ctx)
	if err != nil {
		return err
	}
	target := installation{client: client, namespace: in.spec.Namespace}
	var unread error
	if in.network, unread = f.network(ctx, c.Azure, in); unread != nil {
		// The token must not run out over this, so the network stays as it was last published.
		published, err := target.publishedSettings(ctx)
		if published == nil {
			return errors.Join(unread, err)
		}
		in.network = networkIn(published)
	}
	if in.spareSSHKey, err = remember(ctx, c, target, in, last); err != nil {
		return err
	}
	token, err := currentToken(ctx, client, f.clock.Now())
	if err != nil {
		return fmt.Errorf("renewing the bootstrap token: %w", err)
	}
	in.bootstrapToken = token.value
	if err := target.publish(ctx, settings(in), helmValues(in.spec, c.Identity.ClientID)); err != nil {
		return err
	}
	c.Status.Karpenter = &infrav1.KarpenterStatus{
		Identity:                 c.Identity,
		SettingsSecret:           target.namespace + "/" + settingsName,
		HelmValuesConfigMap:      target.namespace + "/" + valuesName,
		BootstrapTokenExpiration: metav1.NewTime(token.expires),
	}
	return unread
}

// remove says what the removal waits for, and whether nothing of ours is left in the workload cluster.
func remove(ctx context.Context, c *workload.KarpenterCluster, last *record) (_ plan.Result, cleared bool) {
	remaining, err := withdrawIfIdle(ctx, c, last)
	switch {
	case err != nil:
		return plan.Waiting(infrav1.KarpenterNotConfiguredReason,
			"spec.karpenter has been removed, but the cluster cannot be cleared of it: %s. To skip that, delete Secret %s-karpenter", err, c.Manifests.Cluster.Name), false
	case remaining != "":
		return plan.Waiting(infrav1.KarpenterNodesRemainReason, "spec.karpenter has been removed, but Karpenter keeps its identity and settings "+
			"while it has nodes (%s): delete its NodePools, and let it delete them", remaining), false
	}
	return plan.Waiting(infrav1.DeletingReason, "Karpenter's identity is being deleted"), true
}

func withdrawIfIdle(ctx context.Context, c *workload.KarpenterCluster, last *record) (remainingNodes string, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	client, err := c.Workload(ctx)
	if err != nil {
		return "", err
	}
	if remaining, err := workload.OfKarpenter(ctx, client); err != nil || remaining != "" {
		return remaining, err
	}
	if err := errors.Join(installation{client: client, namespace: last.Spec.Namespace}.withdraw(ctx), revokeTokens(ctx, client)); err != nil {
		return "", err
	}
	return "", c.Remember(ctx, nil)
}
