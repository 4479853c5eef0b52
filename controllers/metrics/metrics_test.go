package metrics

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/arm"
)

// cacheOf lists its objects, as the manager's cache does.
type cacheOf struct {
	client.Reader
	objects []runtime.Object
	err     error
}

func (c cacheOf) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	if !slices.Contains(options, client.ListOption(client.UnsafeDisableDeepCopy)) {
		return errors.New("a scrape must not copy the cache")
	}
	others := func(o runtime.Object) bool { return reflect.TypeOf(o).String()+"List" != reflect.TypeOf(list).String() }
	return errors.Join(c.err, meta.SetList(list, slices.DeleteFunc(slices.Clone(c.objects), others)))
}

func named(name, filter string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: "team", Name: name, CreationTimestamp: metav1.Unix(100, 0),
		Labels: map[string]string{clusterv1.ClusterNameLabel: "shop", clusterv1.WatchLabel: filter},
	}
}

func condition(conditionType string, status metav1.ConditionStatus, reason string) metav1.Condition {
	return metav1.Condition{Type: conditionType, Status: status, Reason: reason, LastTransitionTime: metav1.Unix(200, 0)}
}

func pool(name string, conditions ...metav1.Condition) *infrav1.AzureManagedMachinePool {
	p := &infrav1.AzureManagedMachinePool{ObjectMeta: named(name, "ours")}
	p.SetConditions(conditions)
	return p
}

func deleted(p *infrav1.AzureManagedMachinePool) runtime.Object {
	p.DeletionTimestamp = new(metav1.Unix(300, 0))
	return p
}

func kubeconfig(name, cluster string) runtime.Object {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: "team", Name: name, Labels: map[string]string{clusterv1.ClusterNameLabel: cluster},
		Annotations:     map[string]string{"renew-at": time.Unix(400, 0).Format(time.RFC3339)},
		OwnerReferences: []metav1.OwnerReference{{Name: cluster, Controller: new(true)}},
	}}
}

// troubled has an object in each state, and some that belong to another manager.
func troubled() Objects {
	ready, failed := condition(infrav1.ReadyCondition, "True", infrav1.ReadyReason), condition(infrav1.ReadyCondition, "False", infrav1.AzureErrorReason)
	pause := condition(infrav1.PausedCondition, "True", clusterv1.PausedReason)
	controlPlane := &infrav1.AzureManagedControlPlane{ObjectMeta: named("shop", "ours")}
	controlPlane.SetConditions([]metav1.Condition{
		ready, condition(infrav1.RolesAssignedCondition, "False", infrav1.RoleAssignmentRefusedReason), condition(infrav1.DriftedCondition, "True", infrav1.DriftedReason),
	})
	return Objects{WatchFilter: "ours", RenewAtAnnotation: "renew-at", cache: cacheOf{objects: []runtime.Object{
		controlPlane, kubeconfig("shop-kubeconfig", "shop"), kubeconfig("a-copy", "shop"),
		&infrav1.AzureManagedControlPlane{ObjectMeta: named("other", "theirs")}, kubeconfig("other-kubeconfig", "other"),
		pool("well", ready, condition(infrav1.PausedCondition, "False", clusterv1.NotPausedReason)),
		pool("new"), pool("failed", failed), pool("paused", failed, pause), deleted(pool("stuck", failed)), deleted(pool("frozen", ready, pause)),
		pool("draining", ready, condition(infrav1.ReplacingCondition, "True", infrav1.DrainBlockedReason),
			condition(infrav1.OverdueCondition, "True", infrav1.UpdateTimedOutReason)),
	}}}
}

func TestADeclaredStopCountsTowardNoAlert(t *testing.T) {
	for name, c := range map[string]struct {
		power infrav1.PowerStateStatus
		since string
	}{
		"stopped as declared":     {infrav1.PowerStateStatus{Code: "Stopped", Declared: "Stopped"}, ""},
		"stopped by someone else": {infrav1.PowerStateStatus{Code: "Stopped"}, "200"},
		"not yet stopped":         {infrav1.PowerStateStatus{Code: "Running", Declared: "Stopped"}, "200"},
		"being started":           {infrav1.PowerStateStatus{Code: "Stopped", Declared: "Running", LastStartTime: new(metav1.Unix(900, 0))}, "900"},
	} {
		t.Run(name, func(t *testing.T) {
			stopped := condition(infrav1.ReadyCondition, "False", infrav1.StoppedReason)
			controlPlane := &infrav1.AzureManagedControlPlane{ObjectMeta: named("shop", "ours")}
			controlPlane.Status.PowerState, controlPlane.Status.Conditions = &c.power, []metav1.Condition{stopped}
			var since []string
			for _, series := range scrape(t, Objects{cache: cacheOf{objects: []runtime.Object{controlPlane, pool("web", stopped)}}}) {
				if strings.Contains(series, "_since_") {
					since = append(since, series[strings.LastIndex(series, " ")+1:])
				}
			}
			assert.Equal(t, strings.Join(since, " "), strings.TrimSpace(c.since+" "+c.since))
		})
	}
}

// scrape returns a line for each series: its name, its labels' values in the order of their names, and its value.
func scrape(t *testing.T, collectors ...prometheus.Collector) []string {
	t.Helper()
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(collectors...)
	problems, err := testutil.GatherAndLint(registry)
	assert.NilError(t, err)
	assert.Check(t, cmp.Len(problems, 0))
	families, err := registry.Gather()
	assert.NilError(t, err)
	var lines []string
	for _, family := range families {
		for _, series := range family.GetMetric() {
			line := family.GetName()
			for _, label := range series.GetLabel() {
				line += " " + label.GetValue()
			}
			lines = append(lines, fmt.Sprint(line, " ", series.GetGauge().GetValue()))
		}
	}
	return lines
}

func TestEachCaveatHasOneSeriesForItsReason(t *testing.T) {
	older := condition(infrav1.AccessGrantedCondition, "False", infrav1.RoleAssignmentRefusedReason)
	older.LastTransitionTime = metav1.Unix(150, 0)
	controlPlane := &infrav1.AzureManagedControlPlane{ObjectMeta: named("shop", "")}
	controlPlane.SetConditions([]metav1.Condition{
		condition(infrav1.ReadyCondition, "True", infrav1.ReadyReason),
		condition(infrav1.RolesAssignedCondition, "False", infrav1.RoleAssignmentRefusedReason), older,
		condition(infrav1.CRDsInstalledCondition, "False", "A"), condition(infrav1.ServiceAccountsReadyCondition, "False", "B"),
		condition(infrav1.OutputsPublishedCondition, "False", "C"), condition(infrav1.TopologyBlockedCondition, "True", "D"),
	})
	var caveats []string
	for _, series := range scrape(t, Objects{cache: cacheOf{objects: []runtime.Object{controlPlane}}}) {
		if rest, ok := strings.CutPrefix(series, "capaks_caveat_since_timestamp_seconds shop AzureManagedControlPlane shop team "); ok {
			caveats = append(caveats, rest)
		}
	}
	assert.DeepEqual(t, caveats, []string{"A 200", "B 200", "C 200", "D 200", "RoleAssignmentRefused 150"})
}

func TestOnlyThisManagersTroubleHasSeries(t *testing.T) {
	assert.DeepEqual(t, scrape(t, troubled()), []string{
		"capaks_caveat_since_timestamp_seconds shop AzureManagedControlPlane shop team RoleAssignmentRefused 200",
		"capaks_deleting_since_timestamp_seconds shop AzureManagedMachinePool frozen team Paused 300",
		"capaks_deleting_since_timestamp_seconds shop AzureManagedMachinePool stuck team AzureError 300",
		"capaks_drifted_since_timestamp_seconds shop AzureManagedControlPlane shop team Drifted 200",
		"capaks_kubeconfig_token_renewal_timestamp_seconds shop team 400",
		"capaks_not_ready_since_timestamp_seconds shop AzureManagedMachinePool failed team AzureError 200",
		"capaks_not_ready_since_timestamp_seconds shop AzureManagedMachinePool new team NotReconciled 100",
		"capaks_objects AzureCluster 0",
		"capaks_objects AzureClusterIdentity 0",
		"capaks_objects AzureManagedCluster 0",
		"capaks_objects AzureManagedControlPlane 1",
		"capaks_objects AzureManagedMachinePool 7",
		"capaks_objects AzureRollout 0",
		"capaks_overdue_since_timestamp_seconds shop AzureManagedMachinePool draining team UpdateTimedOut 200",
		"capaks_paused_since_timestamp_seconds shop AzureManagedMachinePool frozen team Paused 200",
		"capaks_paused_since_timestamp_seconds shop AzureManagedMachinePool paused team Paused 200",
		"capaks_replacing_since_timestamp_seconds shop AzureManagedMachinePool draining team DrainBlocked 200",
	})
}

func TestARolloutCountsItsClustersAndSaysThatItHasHalted(t *testing.T) {
	rollout := &infrav1.AzureRollout{ObjectMeta: named("fleet", "ours"), Status: infrav1.AzureRolloutStatus{
		Conditions: []metav1.Condition{condition(infrav1.ReadyCondition, metav1.ConditionFalse, infrav1.HaltedReason)},
		Stages: []infrav1.RolloutStageStatus{{Name: "prod", Clusters: []infrav1.RolloutCluster{
			{State: infrav1.RolloutWaiting}, {State: infrav1.RolloutFailed}, {State: infrav1.RolloutWaiting},
		}}},
	}}
	objects := troubled()
	objects.cache = cacheOf{objects: []runtime.Object{rollout}}
	lines := scrape(t, objects)
	for _, want := range []string{
		"capaks_not_ready_since_timestamp_seconds shop AzureRollout fleet team Halted 200",
		"capaks_rollout_clusters fleet team prod Waiting 2", "capaks_rollout_clusters fleet team prod Failed 1", "capaks_rollout_clusters fleet team prod Changing 0",
	} {
		assert.Check(t, cmp.Contains(lines, want))
	}
}

func TestAnUnreadableCacheFailsTheScrape(t *testing.T) {
	_, err := testutil.CollectAndLint(Objects{cache: cacheOf{err: errors.New("not synced")}})
	assert.ErrorContains(t, err, "not synced")
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	assert.NilError(t, err)
	return string(text)
}

func TestRulesAndDocsNameWhatIsExported(t *testing.T) {
	metricName := regexp.MustCompile(`capaks_\w+`)
	lines := strings.Join(scrape(t, troubled(), arm.Requests), "\n")
	exported := metricName.FindAllString(lines, -1)
	for _, name := range exported {
		assert.Check(t, strings.Contains(read(t, "docs/reference/metrics.md"), "`"+name+"`"), "docs/reference/metrics.md lacks %s", name)
	}

	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr string
				Annotations struct{ Runbook string }
			}
		}
	}
	assert.NilError(t, yaml.Unmarshal([]byte(read(t, "config/prometheus/rules.yaml")), &file))
	assert.Assert(t, cmp.Len(file.Groups, 1))
	for _, rule := range file.Groups[0].Rules {
		names := metricName.FindAllString(rule.Expr, -1)
		assert.Check(t, len(names) > 0, "%s names no metric", rule.Alert)
		for _, name := range names {
			assert.Check(t, slices.Contains(exported, name), "%s: %s is not exported", rule.Alert, name)
		}
		for _, matcher := range regexp.MustCompile(`(reason|result)[=!~]+"([^"]+)"`).FindAllStringSubmatch(rule.Expr, -1) {
			for value := range strings.SplitSeq(matcher[2], "|") {
				known := strings.Contains(read(t, "docs/troubleshooting.md"), "`"+value+"`") && (matcher[1] == "reason" || strings.Contains(lines, " "+value+" "))
				assert.Check(t, known, "%s: there is no %s %s", rule.Alert, matcher[1], value)
			}
		}
		page, anchor, _ := strings.Cut(rule.Annotations.Runbook, "#")
		headings := strings.NewReplacer(" ", "-", "`", "").Replace(strings.ToLower(read(t, page)))
		assert.Check(t, strings.Contains(headings, "#-"+anchor+"\n"), "%s: %s has no heading for #%s", rule.Alert, page, anchor)
		assert.Check(t, strings.Contains(read(t, "docs/reference/metrics.md"), "`"+rule.Alert+"`"), "docs/reference/metrics.md lacks %s", rule.Alert)
	}
}
