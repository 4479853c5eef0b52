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
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/controllers/feature"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// Gate is the name of the feature gate.
const Gate = "Karpenter"

const (
	gateIsOff = "the feature gate " + Gate + " is off: start the manager with --feature-gates=" + Gate + "=true " +
		"(with clusterctl, set EXP_KARPENTER=true), or use spec.nodeProvisioningProfile"

	// timeout bounds the work on a cluster that does not answer, which occupies a controller's worker.
	timeout = 20 * time.Second
)

// Feature implements feature.Feature. With its gate off it sets nothing up, and still removes what it once did.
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

// Reconcile brings the workload cluster up to date, and tells the renderer what Karpenter's resources depend on.
func (f *Feature) Reconcile(ctx context.Context, c *feature.Cluster) (*feature.Pending, error) {
	spec := c.Manifests.ControlPlane.Spec
	if spec.Management.EffectiveMode() == infrav1.ModeObserve {
		c.Status.Karpenter = nil
		return nil, nil
	}
	last, err := recall(ctx, c)
	if err != nil {
		return nil, err
	}
	var removal *feature.Pending
	if spec.Karpenter == nil {
		if last != nil {
			removal = remove(ctx, c, last)
		}
		if removal == nil {
			c.Status.Karpenter = nil
			return nil, nil
		}
		// Karpenter deletes its nodes with its identity, so all goes on as it was last declared.
		retained := c.Manifests.ControlPlane.DeepCopy()
		retained.Spec.Karpenter, retained.Spec.NodeProvisioningProfile = &last.Spec, nil
		c.Manifests.ControlPlane = retained
	}

	live, err := observe(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("looking for Karpenter's identity: %w", err)
	}
	c.Live.Karpenter = live.forRendering()
	err = f.maintain(ctx, c, live, last)
	switch {
	case removal != nil:
		if err != nil {
			removal.Message += ". Meanwhile its settings cannot be kept current: " + err.Error()
		}
		return removal, nil
	case errors.Is(err, errTooEarly):
		return &feature.Pending{Reason: infrav1.WaitingReason, Message: err.Error()}, nil
	case err != nil:
		message := "Karpenter's settings cannot be kept current: " + err.Error()
		return &feature.Pending{Reason: infrav1.KarpenterNotConfiguredReason, Message: message}, nil //nolint:nilerr // The condition reports it.
	}
	return nil, nil
}

var errTooEarly = errors.New("waiting for the cluster and Karpenter's identity")

func (f *Feature) maintain(ctx context.Context, c *feature.Cluster, live observation, last *record) error {
	if !f.enabled {
		return errors.New(gateIsOff)
	}
	if live.cluster == nil || live.identity.ClientID == "" || c.Manifests.ControlPlane.Spec.ControlPlaneEndpoint.Host == "" {
		return errTooEarly
	}
	if err := checkSuitable(live.cluster); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	in := inputs{spec: render.Karpenter(*c.Manifests.ControlPlane.Spec.Karpenter), place: c.Manifests.Placement(), cluster: live.cluster}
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
	if err := target.publish(ctx, settings(in), helmValues(in.spec, live.identity.ClientID)); err != nil {
		return err
	}
	c.Status.Karpenter = &infrav1.KarpenterStatus{
		Identity:                 live.identity,
		SettingsSecret:           target.namespace + "/" + settingsName,
		HelmValuesConfigMap:      target.namespace + "/" + valuesName,
		BootstrapTokenExpiration: metav1.NewTime(token.expires),
	}
	return unread
}

// remove returns nil once nothing of ours is left in the workload cluster.
func remove(ctx context.Context, c *feature.Cluster, last *record) *feature.Pending {
	remaining, err := withdrawIfIdle(ctx, c, last)
	switch {
	case err != nil:
		return &feature.Pending{Reason: infrav1.KarpenterNotConfiguredReason, Message: fmt.Sprintf(
			"spec.karpenter has been removed, but the cluster cannot be cleared of it: %s. To skip that, delete Secret %s-%s",
			err, c.Manifests.Cluster.Name, topic)}
	case remaining != "":
		return &feature.Pending{Reason: infrav1.KarpenterNodesRemainReason, Message: fmt.Sprintf(
			"spec.karpenter has been removed, but Karpenter keeps its identity and settings while it has nodes (%s): "+
				"delete its NodePools, and let it delete them", remaining)}
	}
	return nil
}

func withdrawIfIdle(ctx context.Context, c *feature.Cluster, last *record) (remainingNodes string, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	client, err := c.Workload(ctx)
	if err != nil {
		return "", err
	}
	if remaining, err := nodes.OfKarpenter(ctx, client); err != nil || remaining != "" {
		return remaining, err
	}
	if err := errors.Join(installation{client: client, namespace: last.Spec.Namespace}.withdraw(ctx), revokeTokens(ctx, client)); err != nil {
		return "", err
	}
	return "", c.Forget(ctx, topic)
}
