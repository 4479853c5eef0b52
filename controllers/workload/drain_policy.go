package workload

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/labels/format"
)

// DrainPolicy is what Cluster API's objects say about draining one pool's Nodes.
type DrainPolicy struct {
	pods, volumes wait
	// rules are those for the pool's Machines. The first that selects a Pod decides.
	rules []podRule
}

// wait is how long each Node waits for its Pods, or for its volumes.
type wait struct {
	excluded bool
	// timeout is the value of the MachinePool's field. Unless it is positive, there is no limit.
	timeout time.Duration
	field   string
}

func (w wait) timedOut(since, now time.Time) bool {
	return w.timeout > 0 && !since.IsZero() && now.Sub(since) >= w.timeout
}

// podRule is one entry of a MachineDrainRule's spec.pods.
type podRule struct {
	pods, namespaces labels.Selector
	drain            clusterv1.MachineDrainRuleDrainConfig
}

// NewDrainPolicy gives a pool's Nodes the settings that Cluster API would give its Machines. rules are all those of
// the MachinePool's namespace.
func NewDrainPolicy(cluster *clusterv1.Cluster, pool *clusterv1.MachinePool, rules []clusterv1.MachineDrainRule) (DrainPolicy, error) {
	template := pool.Spec.Template
	waitOf := func(exclusion, field string, seconds *int32) wait {
		_, excluded := template.Annotations[exclusion]
		return wait{excluded: excluded, field: "spec.template.spec.deletion." + field, timeout: time.Duration(ptr.Deref(seconds, 0)) * time.Second}
	}
	policy := DrainPolicy{
		pods:    waitOf(clusterv1.ExcludeNodeDrainingAnnotation, "nodeDrainTimeoutSeconds", template.Spec.Deletion.NodeDrainTimeoutSeconds),
		volumes: waitOf(clusterv1.ExcludeWaitForNodeVolumeDetachAnnotation, "nodeVolumeDetachTimeoutSeconds", template.Spec.Deletion.NodeVolumeDetachTimeoutSeconds),
	}
	machine := labels.Merge(template.Labels, labels.Set{
		clusterv1.MachinePoolNameLabel: format.MustFormatValue(pool.Name), clusterv1.ClusterNameLabel: pool.Spec.ClusterName,
	})
	for _, rule := range slices.SortedFunc(slices.Values(rules), func(a, b clusterv1.MachineDrainRule) int { return strings.Compare(a.Name, b.Name) }) {
		entries, err := podRulesOf(rule.Spec, machine, cluster.Labels)
		if err != nil {
			return DrainPolicy{}, fmt.Errorf("correct the selectors of MachineDrainRule %s: %w", rule.Name, err)
		}
		policy.rules = append(policy.rules, entries...)
	}
	return policy, nil
}

// podRulesOf returns none for a rule that is about other Machines. A list or a selector that is left out selects all.
func podRulesOf(rule clusterv1.MachineDrainRuleSpec, machine, cluster labels.Set) (entries []podRule, err error) {
	parse := func(selector *metav1.LabelSelector) labels.Selector {
		parsed, invalid := metav1.LabelSelectorAsSelector(selector)
		if err = errors.Join(err, invalid); selector == nil || invalid != nil {
			return labels.Everything()
		}
		return parsed
	}
	if len(rule.Machines) > 0 && !slices.ContainsFunc(rule.Machines, func(entry clusterv1.MachineDrainRuleMachineSelector) bool {
		return parse(entry.Selector).Matches(machine) && parse(entry.ClusterSelector).Matches(cluster)
	}) {
		return nil, err
	}
	if len(rule.Pods) == 0 {
		rule.Pods = []clusterv1.MachineDrainRulePodSelector{{}}
	}
	for _, entry := range rule.Pods {
		entries = append(entries, podRule{pods: parse(entry.Selector), namespaces: parse(entry.NamespaceSelector), drain: rule.Drain})
	}
	return entries, err
}

func (p DrainPolicy) selectsNamespaces() bool {
	return slices.ContainsFunc(p.rules, func(rule podRule) bool { return !rule.namespaces.Empty() })
}

// declaredFor returns what a Pod's label or, failing that, a rule asks for.
func (p DrainPolicy) declaredFor(pod, namespace labels.Set) clusterv1.MachineDrainRuleDrainConfig {
	switch strings.ToLower(pod[clusterv1.PodDrainLabel]) {
	case "skip":
		return clusterv1.MachineDrainRuleDrainConfig{Behavior: clusterv1.MachineDrainRuleDrainBehaviorSkip}
	case "wait-completed", "waitcompleted":
		return clusterv1.MachineDrainRuleDrainConfig{Behavior: clusterv1.MachineDrainRuleDrainBehaviorWaitCompleted}
	}
	for _, rule := range p.rules {
		if rule.pods.Matches(pod) && rule.namespaces.Matches(namespace) {
			return rule.drain
		}
	}
	return clusterv1.MachineDrainRuleDrainConfig{Behavior: clusterv1.MachineDrainRuleDrainBehaviorDrain}
}
