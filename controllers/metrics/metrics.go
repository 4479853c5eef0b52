// Package metrics exports what an operator would alert on. It keeps no state: each scrape reads the cache, so a
// series ends with its cause. An object that is well has series only for its upgrades. See docs/reference/metrics.md.
package metrics

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels"
	"sigs.k8s.io/cluster-api/util/secret"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// cacheTimeout bounds the wait for a cache that is still filling. Prometheus gives up after ten seconds.
const cacheTimeout = 5 * time.Second

// notReconciled stands for the reason of an object that has no Ready condition yet.
const notReconciled = "NotReconciled"

var (
	objectCount  = prometheus.NewDesc("capaks_objects", "Objects that this manager reconciles.", []string{"kind"}, nil)
	tokenRenewal = prometheus.NewDesc("capaks_kubeconfig_token_renewal_timestamp_seconds",
		"When the token in a cluster's kubeconfig is due for renewal, which is halfway through its life.", []string{"namespace", "cluster"}, nil)

	notReady  = since("not_ready", "Since when an object that is neither paused nor being deleted has not been Ready.")
	deleting  = since("deleting", "When an object's deletion began.")
	paused    = since("paused", "Since when an object has been paused.")
	overdue   = since("overdue", "Since when a pool's operation has been past its timeout.")
	replacing = since("replacing", "When a pool's replacement began.")
	drifted   = since("drifted", "Since when Azure has differed from what an object declares.")
	caveat    = since("caveat", "Since when a condition that does not hold up a cluster has asked for attention.")
)

func since(state, help string) *prometheus.Desc {
	return prometheus.NewDesc("capaks_"+state+"_since_timestamp_seconds", help, []string{"kind", "namespace", "name", "cluster", "reason"}, nil)
}

// watched has the metric of each condition, besides Ready, in the status that deserves attention.
var watched = []struct {
	condition string
	status    metav1.ConditionStatus
	metric    *prometheus.Desc
}{
	{infrav1.PausedCondition, metav1.ConditionTrue, paused},
	{infrav1.OverdueCondition, metav1.ConditionTrue, overdue},
	{infrav1.ReplacingCondition, metav1.ConditionTrue, replacing},
	{infrav1.DriftedCondition, metav1.ConditionTrue, drifted},
	{infrav1.OperationFailedCondition, metav1.ConditionTrue, caveat},
	{infrav1.TopologyBlockedCondition, metav1.ConditionTrue, caveat},
	{infrav1.CRDsInstalledCondition, metav1.ConditionFalse, caveat},
	{infrav1.ServiceAccountsReadyCondition, metav1.ConditionFalse, caveat},
	{infrav1.OutputsPublishedCondition, metav1.ConditionFalse, caveat},
	{infrav1.PrivateEndpointsApprovedCondition, metav1.ConditionFalse, caveat},
	{infrav1.PrivateDNSConfiguredCondition, metav1.ConditionFalse, caveat},
	{infrav1.AccessGrantedCondition, metav1.ConditionFalse, caveat},
	{infrav1.FluxCompliantCondition, metav1.ConditionFalse, caveat},
	{infrav1.RolesAssignedCondition, metav1.ConditionFalse, caveat},
	{infrav1.NetworkAsDeclaredCondition, metav1.ConditionFalse, caveat},
	{infrav1.MonitoringConfiguredCondition, metav1.ConditionFalse, caveat},
	{infrav1.ClustersSelectedCondition, metav1.ConditionFalse, caveat},
}

type object interface {
	client.Object
	GetConditions() []metav1.Condition
}

// Objects is a Prometheus collector for the objects that a manager reconciles.
type Objects struct {
	// WatchFilter, if set, is the cluster.x-k8s.io/watch-filter label value of those objects.
	WatchFilter string
	// RenewAtAnnotation is where a kubeconfig Secret says when its token is to be renewed.
	RenewAtAnnotation string

	cache client.Reader
}

// Setup exports the metrics for as long as the manager leads. Replicas that stand by would repeat every alert.
func (o Objects) Setup(mgr ctrl.Manager) error {
	o.cache = mgr.GetCache()
	if err := ctrlmetrics.Registry.Register(arm.Requests); err != nil {
		return err
	}
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		if err := ctrlmetrics.Registry.Register(o); err != nil {
			return err
		}
		<-ctx.Done()
		ctrlmetrics.Registry.Unregister(o)
		return nil
	}))
}

// Describe implements prometheus.Collector.
func (o Objects) Describe(out chan<- *prometheus.Desc) {
	for _, metric := range []*prometheus.Desc{objectCount, tokenRenewal, notReady, deleting, paused, overdue, replacing, drifted, caveat, availableUpgrades, imageOutdated, imageBuilt, rolloutClusters} {
		out <- metric
	}
}

// Collect implements prometheus.Collector. An error fails the scrape, as missing series would say that all is well.
func (o Objects) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), cacheTimeout)
	defer cancel()
	if err := o.collect(ctx, out); err != nil {
		out <- prometheus.NewInvalidMetric(objectCount, err)
	}
}

func (o Objects) collect(ctx context.Context, out chan<- prometheus.Metric) error {
	power, err := o.listPowerStates(ctx)
	if err != nil {
		return err
	}
	controlPlanes := map[client.ObjectKey]bool{}
	for kind, list := range map[string]client.ObjectList{
		infrav1.AzureClusterIdentityKind:     &infrav1.AzureClusterIdentityList{},
		infrav1.AzureClusterKind:             &infrav1.AzureClusterList{},
		infrav1.AzureManagedClusterKind:      &infrav1.AzureManagedClusterList{},
		infrav1.AzureManagedControlPlaneKind: &infrav1.AzureManagedControlPlaneList{},
		infrav1.AzureManagedMachinePoolKind:  &infrav1.AzureManagedMachinePoolList{},
		infrav1.AzureRolloutKind:             &infrav1.AzureRolloutList{},
	} {
		if err := o.cache.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			return err
		}
		count := 0
		err := meta.EachListItem(list, func(item runtime.Object) error {
			if ours := item.(object); o.WatchFilter == "" || labels.HasWatchLabel(ours, o.WatchFilter) {
				count++
				collectStates(out, kind, ours, power)
				collectUpgrades(out, ours)
				collectRollout(out, ours)
				if kind == infrav1.AzureManagedControlPlaneKind {
					controlPlanes[client.ObjectKeyFromObject(ours)] = true
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		out <- prometheus.MustNewConstMetric(objectCount, prometheus.GaugeValue, float64(count), kind)
	}
	return o.collectTokens(ctx, out, controlPlanes)
}

func collectStates(out chan<- prometheus.Metric, kind string, o object, power powerStates) {
	export := func(metric *prometheus.Desc, start metav1.Time, reason string) {
		if metric != paused {
			var counts bool
			if start, counts = power.since(o, start); !counts {
				return
			}
		}
		out <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, float64(start.Unix()),
			kind, o.GetNamespace(), o.GetName(), o.GetLabels()[clusterv1.ClusterNameLabel], reason)
	}
	conditions := o.GetConditions()
	// Conditions that share a metric and a reason get one series, as two with the same labels would fail the whole scrape.
	type series struct {
		metric *prometheus.Desc
		reason string
	}
	oldest := map[series]metav1.Time{}
	for _, w := range watched {
		if c := meta.FindStatusCondition(conditions, w.condition); c != nil && c.Status == w.status {
			if start, found := oldest[series{w.metric, c.Reason}]; !found || c.LastTransitionTime.Before(&start) {
				oldest[series{w.metric, c.Reason}] = c.LastTransitionTime
			}
		}
	}
	for s, start := range oldest {
		export(s.metric, start, s.reason)
	}
	ready := cmp.Or(meta.FindStatusCondition(conditions, infrav1.ReadyCondition),
		&metav1.Condition{Reason: notReconciled, LastTransitionTime: o.GetCreationTimestamp()})
	// Ready is not kept current during a pause.
	switch deleted, isPaused := o.GetDeletionTimestamp(), meta.IsStatusConditionTrue(conditions, infrav1.PausedCondition); {
	case deleted != nil && isPaused:
		export(deleting, *deleted, clusterv1.PausedReason)
	case deleted != nil:
		export(deleting, *deleted, ready.Reason)
	case !isPaused && ready.Status != metav1.ConditionTrue:
		export(notReady, ready.LastTransitionTime, ready.Reason)
	}
}

// collectTokens goes by each Secret's owner, as Secrets lack the watch filter's label.
func (o Objects) collectTokens(ctx context.Context, out chan<- prometheus.Metric, controlPlanes map[client.ObjectKey]bool) error {
	var secrets corev1.SecretList
	if err := o.cache.List(ctx, &secrets, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for i := range secrets.Items {
		stored := &secrets.Items[i]
		cluster, owner := stored.Labels[clusterv1.ClusterNameLabel], metav1.GetControllerOfNoCopy(stored)
		// The name rules out a copy of the Secret, whose series would clash and fail the whole scrape.
		if stored.Name != secret.Name(cluster, secret.Kubeconfig) || owner == nil || !controlPlanes[client.ObjectKey{Namespace: stored.Namespace, Name: owner.Name}] {
			continue
		}
		if due, err := time.Parse(time.RFC3339, stored.Annotations[o.RenewAtAnnotation]); err == nil {
			out <- prometheus.MustNewConstMetric(tokenRenewal, prometheus.GaugeValue, float64(due.Unix()), stored.Namespace, cluster)
		}
	}
	return nil
}
