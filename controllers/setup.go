// Package controllers gathers a cluster's objects, hands them to rules, render and aso, and reports the result.
package controllers

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/events"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/capaks/cluster-api-provider-aks/azure/aso"
	"github.com/capaks/cluster-api-provider-aks/azure/identity"
	"github.com/capaks/cluster-api-provider-aks/controllers/feature"
	"github.com/capaks/cluster-api-provider-aks/controllers/metrics"
	"github.com/capaks/cluster-api-provider-aks/controllers/nodes"
)

// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters;machinepools,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get;list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
// +kubebuilder:rbac:groups=resources.azure.com,resources=resourcegroups,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups=network.azure.com,resources=virtualnetworks;virtualnetworkssubnets,verbs=get;list;watch;create;update;patch;delete

// Options configure the controllers.
type Options struct {
	// Features are the feature-gated capabilities.
	Features []feature.Feature
	// WatchFilter, if set, is the cluster.x-k8s.io/watch-filter label value of the objects to reconcile.
	WatchFilter string
	// OwnASO is set where ASO is not the one that the release installs.
	OwnASO bool
	// DefaultSubscriptionID stands in where manifests name no subscription.
	DefaultSubscriptionID string
	// PollInterval is the time between reads of each AKS cluster, and of each identity's Secret.
	PollInterval time.Duration
	// RetryInterval is how long an error from Azure stands before the request is made again.
	RetryInterval time.Duration
	// ProgressRate is how many reports of mere progress are written in a second.
	ProgressRate float64
	// IdentityLimits are the endpoints and files that manifests may name.
	IdentityLimits identity.Limits

	ClusterConcurrency, ControlPlaneConcurrency, PoolConcurrency int
}

// provider is what all the controllers share.
type provider struct {
	Options
	gatherer
	// glance never waits for a write to reach the cache, which would hold up the events behind it.
	glance     gatherer
	client     client.Client
	uncached   client.Reader
	events     events.EventRecorder
	aso        *aso.Manager
	identities *identity.Broker
	nodes      *nodes.Watcher
	sightings  sightings
	turns      turns
	pace       *pace
	poolAlarms alarms
	// ownGenerations holds, by UID, the generation that a write of ours to a pool's spec is making.
	ownGenerations sync.Map
	// awaitingPools holds the keys of the clusters whose control planes wait for a pool's ASO object.
	awaitingPools sync.Map
}

// Setup adds the controllers and the webhooks to a manager that was made with NewCache.
func Setup(ctx context.Context, mgr ctrl.Manager, options Options) error {
	p := &provider{
		Options:    options,
		gatherer:   newGatherer(mgr.GetClient(), options),
		glance:     newGatherer(mgr.GetCache(), options),
		pace:       newPace(ctx, options.ProgressRate),
		client:     mgr.GetClient(),
		uncached:   mgr.GetAPIReader(),
		events:     mgr.GetEventRecorder("capaks"),
		aso:        &aso.Manager{Client: mgr.GetClient(), RetryInterval: options.RetryInterval, PollInterval: options.PollInterval},
		identities: identity.NewBroker(mgr.GetClient(), mgr.GetAPIReader(), options.PollInterval, options.IdentityLimits),
	}
	p.nodes = nodes.NewWatcher(ctx, func(cluster client.ObjectKey, pool string) { p.wakePools(ctx, cluster, pool) })
	if err := aso.Index(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	if err := indexReferences(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	for _, setup := range []func(ctrl.Manager) error{
		p.setupManagedCluster,
		p.setupAzureCluster,
		p.setupControlPlane,
		p.setupPool,
		p.setupIdentity,
		p.setupWebhooks,
		setupTemplateWebhooks,
		metrics.Objects{WatchFilter: options.WatchFilter, RenewAtAnnotation: renewAtAnnotation}.Setup,
	} {
		if err := setup(mgr); err != nil {
			return err
		}
	}
	return nil
}

// CheckInstalled names the CRDs, of ASO or of Cluster API, that the management cluster lacks.
func CheckInstalled(c client.Client) error {
	var problems []error
	for _, needed := range []struct {
		kinds  []client.Object
		remedy string
	}{
		{aso.Kinds(), "Azure Service Operator (ASO) CRDs are missing: %s. Install this provider with `clusterctl init --infrastructure aks`, which " +
			"includes ASO, or add these kinds to the --crd-pattern of your own ASO (v2.23.0 or later)"},
		{[]client.Object{&clusterv1.Cluster{}, &clusterv1.MachinePool{}}, "Cluster API CRDs are missing: %s. Run `clusterctl init`"},
	} {
		var missing []string
		for _, object := range needed.kinds {
			gvk, err := apiutil.GVKForObject(object, c.Scheme())
			if err != nil {
				return err
			}
			if _, err := c.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version); meta.IsNoMatchError(err) {
				missing = append(missing, gvk.GroupKind().String()+"/"+gvk.Version)
			} else if err != nil {
				return err
			}
		}
		if len(missing) > 0 {
			problems = append(problems, fmt.Errorf(needed.remedy, strings.Join(missing, ", ")))
		}
	}
	return errors.Join(problems...)
}
