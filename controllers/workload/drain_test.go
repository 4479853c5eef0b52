package workload

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/yaml"
)

var noon = time.Date(2026, 12, 30, 12, 0, 0, 0, time.UTC)

func fromYAML[T any](t *testing.T, text string) (value T) {
	t.Helper()
	assert.NilError(t, yaml.UnmarshalStrict([]byte(text), &value))
	return value
}

// tryPolicy is for MachinePool web of Cluster shop, which has the label env: prod. rules are specs by name.
func tryPolicy(t *testing.T, template, rules string) (DrainPolicy, error) {
	t.Helper()
	var list []clusterv1.MachineDrainRule
	for name, spec := range fromYAML[map[string]clusterv1.MachineDrainRuleSpec](t, "{"+rules+"}") {
		list = append(list, clusterv1.MachineDrainRule{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
	}
	slices.SortFunc(list, func(a, b clusterv1.MachineDrainRule) int { return strings.Compare(b.Name, a.Name) })
	pool := fromYAML[clusterv1.MachinePool](t, "{metadata: {name: web, labels: {own: label}}, spec: {clusterName: shop, template: {"+template+"}}}")
	return NewDrainPolicy(&clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"env": "prod"}}}, &pool, list)
}

func policyOf(t *testing.T, template, rules string) DrainPolicy {
	t.Helper()
	policy, err := tryPolicy(t, template, rules)
	assert.NilError(t, err)
	return policy
}

func namesOf(pods []*corev1.Pod) string {
	var names []string
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	return strings.Join(names, " ")
}

func TestWhatBecomesOfAPod(t *testing.T) {
	const (
		evicted, skipped, completing, terminating, ignored = "evicted", "skipped", "completing", "terminating", "ignored"

		web      = "metadata: {namespace: shop, labels: {app: web}}"
		overdue  = "metadata: {deletionTimestamp: '2026-12-30T11:00:00Z'}"
		tolerant = "spec: {tolerations: [{operator: Exists}]}, "
		late     = "creationTimestamp: '2026-12-30T11:01:00Z'"
		drainAll = "a: {drain: {behavior: Drain}}"
	)
	labelled := func(value string) string { return "metadata: {labels: {cluster.x-k8s.io/drain: " + value + "}}" }
	skip := func(selectors string) string { return "a: {drain: {behavior: Skip}, " + selectors + "}" }
	for name, c := range map[string]struct {
		pod, rules, want string
		deadNode         bool
	}{
		"a bare Pod":                  {want: evicted},
		"a Deployment's":              {pod: "metadata: {ownerReferences: [{kind: ReplicaSet, controller: true}]}", want: evicted},
		"a DaemonSet's":               {pod: "metadata: {ownerReferences: [{kind: DaemonSet, controller: true}]}", rules: drainAll, want: skipped},
		"a static Pod":                {pod: "metadata: {annotations: {kubernetes.io/config.mirror: ''}}", rules: drainAll, want: skipped},
		"a finished Pod":              {pod: "status: {phase: Succeeded}", want: ignored},
		"tolerating the cordon":       {pod: tolerant + "metadata: {creationTimestamp: '2026-12-30T10:59:00Z'}", want: evicted},
		"come back past the cordon":   {pod: tolerant + "metadata: {" + late + "}", want: skipped},
		"a job past the cordon":       {pod: tolerant + "metadata: {" + late + "}", rules: "a: {drain: {behavior: WaitCompleted}}", want: completing},
		"terminating":                 {pod: overdue, want: terminating},
		"terminating, on a dead Node": {pod: overdue, deadNode: true, want: skipped},

		"labelled skip, against a rule": {pod: labelled("Skip"), rules: drainAll, want: skipped},
		"labelled wait-completed":       {pod: labelled("wait-completed"), rules: skip(""), want: completing},
		"labelled WaitCompleted":        {pod: labelled("WaitCompleted"), want: completing},
		"labelled, and completed":       {pod: labelled("wait-completed") + ", status: {phase: Failed}", want: ignored},
		"labelled with something else":  {pod: labelled("drain"), rules: skip(""), want: skipped},

		"the first rule by name":   {rules: "a: {drain: {behavior: WaitCompleted}}, b: {drain: {behavior: Skip}}", want: completing},
		"the template's label":     {rules: skip("machines: [{selector: {matchLabels: {tier: front}}}]"), want: skipped},
		"the MachinePool's label":  {rules: skip("machines: [{selector: {matchLabels: {own: label}}}]"), want: evicted},
		"the labels that are made": {rules: skip("machines: [{selector: {matchLabels: {cluster.x-k8s.io/pool-name: web, cluster.x-k8s.io/cluster-name: shop}}}]"), want: skipped},
		"either entry":             {rules: skip("machines: [{selector: {matchLabels: {tier: back}}}, {clusterSelector: {matchLabels: {env: prod}}}]"), want: skipped},
		"another Cluster":          {rules: skip("machines: [{selector: {}, clusterSelector: {matchLabels: {env: test}}}]"), want: evicted},
		"its label and namespace":  {pod: web, rules: skip("pods: [{selector: {matchLabels: {app: web}}, namespaceSelector: {matchLabels: {team: a}}}]"), want: skipped},
		"another namespace":        {pod: web, rules: skip("pods: [{selector: {matchLabels: {app: web}}, namespaceSelector: {matchLabels: {team: b}}}]"), want: evicted},
		"another Pod":              {pod: web, rules: skip("pods: [{selector: {matchLabels: {app: db}}}]"), want: evicted},
	} {
		node := &Node{Ready: !c.deadNode, DrainingSince: noon.Add(-time.Hour)}
		pods := policyOf(t, "metadata: {labels: {tier: front}}", c.rules).
			sortPods(node, []corev1.Pod{fromYAML[corev1.Pod](t, "{"+c.pod+"}")}, map[string]labels.Set{"shop": {"team": "a"}}, noon)
		got := ignored
		switch {
		case len(pods.skipped) > 0:
			got = skipped
		case len(pods.evict) > 0:
			got = evicted
		case len(pods.completing) > 0:
			got = completing
		case len(pods.awaited) > 0:
			got = terminating
		}
		assert.Check(t, cmp.Equal(got, c.want), name)
	}
}

func TestARuleThatCannotBeReadStopsTheDrain(t *testing.T) {
	for _, list := range []string{"machines", "pods"} {
		_, err := tryPolicy(t, "", "odd: {drain: {behavior: Skip}, "+list+": [{selector: {matchExpressions: [{key: a, operator: Near}]}}]}")
		assert.Check(t, cmp.ErrorContains(err, "MachineDrainRule odd"), list)
	}
}

func TestPodsLeaveInOrder(t *testing.T) {
	policy := policyOf(t, "", `
		a: {drain: {behavior: Drain, order: -1}, pods: [{selector: {matchLabels: {app: first}}}]},
		b: {drain: {behavior: Drain, order: 5}, pods: [{selector: {matchLabels: {app: last}}}]},
		c: {drain: {behavior: WaitCompleted}, pods: [{selector: {matchLabels: {app: job}}}]}`)
	// A Pod with a minus is terminating.
	for present, want := range map[string]string{
		"last plain first job other": "first",
		"last plain -first":          "",
		"plain last job other":       "plain other",
		"last job":                   "",
		"last -plain":                "",
		"last":                       "last",
	} {
		var pods []corev1.Pod
		for name := range strings.FieldsSeq(present) {
			name, terminating := strings.CutPrefix(name, "-")
			pod := metav1.ObjectMeta{Name: name, Labels: map[string]string{"app": name}}
			if terminating {
				pod.DeletionTimestamp = &metav1.Time{Time: noon}
			}
			pods = append(pods, corev1.Pod{ObjectMeta: pod})
		}
		sorted := policy.sortPods(&Node{Ready: true}, pods, nil, noon)
		assert.Check(t, cmp.Equal(namesOf(sorted.evict), want), present)
		assert.Check(t, cmp.Len(sorted.awaited, len(pods)), present)
	}
}

func TestWhichVolumesAreAwaited(t *testing.T) {
	const inStatus = "kubernetes.io/csi/disk^1"
	known := fromYAML[[]corev1.PersistentVolume](t, `
- {metadata: {name: data}, spec: {csi: {driver: disk, volumeHandle: "1"}, claimRef: {namespace: shop, name: agent-data}}}
- {metadata: {name: elsewhere}, spec: {csi: {driver: disk, volumeHandle: "2"}}}`)
	agent := func(namespace, volume string) []*corev1.Pod {
		return []*corev1.Pod{fromYAML[*corev1.Pod](t, "{metadata: {name: agent, namespace: "+namespace+"}, spec: {volumes: [{name: data, "+volume+"}]}}")}
	}
	const claim = "persistentVolumeClaim: {claimName: agent-data}"
	for name, c := range map[string]struct {
		inStatus, attached string
		skipped            []*corev1.Pod
		want               string
	}{
		"none":                          {},
		"in the Node's status":          {inStatus: inStatus, want: "data"},
		"in a VolumeAttachment":         {attached: "data", want: "data"},
		"in both":                       {inStatus: inStatus, attached: "data", want: "data"},
		"with no PersistentVolume":      {inStatus: "inline", attached: "lost", want: "inline lost"},
		"a skipped Pod's":               {inStatus: inStatus, attached: "data", skipped: agent("shop", claim)},
		"a skipped Pod's ephemeral one": {attached: "data", skipped: agent("shop", "ephemeral: {}")},
		"a namesake's claim":            {attached: "data", skipped: agent("other", claim), want: "data"},
	} {
		volumes := nodeVolumes{inStatus: strings.Fields(c.inStatus), attached: strings.Fields(c.attached), known: known}
		assert.Check(t, cmp.Equal(strings.Join(volumes.awaited(c.skipped), " "), c.want), name)
	}
}

func TestHowLongANodeWaits(t *testing.T) {
	const (
		limited     = "spec: {deletion: {nodeDrainTimeoutSeconds: 60, nodeVolumeDetachTimeoutSeconds: 60}}"
		zero        = "spec: {deletion: {nodeDrainTimeoutSeconds: 0, nodeVolumeDetachTimeoutSeconds: 0}}"
		noDrain     = "metadata: {annotations: {machine.cluster.x-k8s.io/exclude-node-draining: ''}}"
		noDetaching = "metadata: {annotations: {machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach: ''}}"
	)
	lately, longAgo := noon.Add(-59*time.Second), noon.Add(-time.Minute)
	pod := []*corev1.Pod{{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}}}
	web, job, disk := nodePods{awaited: pod, evict: pod}, nodePods{awaited: pod, completing: pod}, []string{"disk"}
	for name, c := range map[string]struct {
		template                string
		node                    Node
		pods                    nodePods
		volumes                 []string
		mark, awaited, timedOut string
		evicts                  bool
	}{
		"empty":                     {mark: drainedAnnotation},
		"its turn comes late":       {template: limited, node: Node{DrainingSince: longAgo}, pods: web, mark: evictingAnnotation, evicts: true, awaited: "Pods"},
		"Pods, in time":             {template: limited, node: Node{EvictingSince: lately}, pods: web, volumes: disk, evicts: true, awaited: "Pods"},
		"Pods, with no timeout":     {node: Node{EvictingSince: longAgo}, pods: job, awaited: "completion of Pod shop/web"},
		"Pods, with a timeout of 0": {template: zero, node: Node{EvictingSince: longAgo}, pods: web, evicts: true, awaited: "Pods"},
		"Pods, too late":            {template: limited, node: Node{EvictingSince: longAgo}, pods: web, mark: drainedAnnotation, timedOut: "Pod shop/web"},
		"Pods gone at last":         {template: limited, node: Node{EvictingSince: longAgo}, mark: drainedAnnotation},
		"volumes after that timeout": {
			template: limited, node: Node{EvictingSince: longAgo}, pods: job, volumes: disk,
			mark: detachingAnnotation, awaited: "volume disk", timedOut: "nodeDrainTimeoutSeconds",
		},
		"volumes, in time":         {template: limited, node: Node{EvictingSince: longAgo, DetachingSince: lately}, pods: web, volumes: disk, awaited: "volume disk"},
		"volumes, with no timeout": {node: Node{DetachingSince: longAgo}, volumes: disk, awaited: "without limit"},
		"volumes, too late":        {template: limited, node: Node{DetachingSince: longAgo}, volumes: disk, mark: drainedAnnotation, timedOut: "nodeVolumeDetachTimeoutSeconds"},
		"an unreachable Node":      {node: Node{Unreachable: true}, volumes: disk, mark: drainedAnnotation},
		"no draining":              {template: noDrain, pods: web, mark: drainedAnnotation},
		"no draining, but volumes": {template: noDrain, pods: web, volumes: disk, mark: detachingAnnotation, awaited: "volume disk"},
		"no wait for volumes":      {template: noDetaching, volumes: disk, mark: drainedAnnotation},
	} {
		next := policyOf(t, c.template, "").nextStep(&c.node, c.pods, c.volumes, noon)
		says := func(text, phrase string) bool {
			return strings.Contains(text, phrase) && (text == "") == (phrase == "")
		}
		assert.Check(t, cmp.Equal(strings.Join(slices.Collect(maps.Keys(next.marks)), " "), c.mark), name)
		assert.Check(t, cmp.Equal(len(next.evict) > 0, c.evicts), name)
		assert.Check(t, says(next.awaited, c.awaited), "%s: %s", name, next.awaited)
		assert.Check(t, says(strings.Join(next.timedOut, " "), c.timedOut), "%s: %s", name, next.timedOut)
	}
}

func TestOnlyOurOwnCordonsAreTakenBack(t *testing.T) {
	// The cluster has no client, so a request would panic.
	assert.NilError(t, (&Cluster{}).uncordon(context.Background(), []*Node{{Unschedulable: true}}))
}

func TestADeallocatedVMLeavesANodeThatIsShutDown(t *testing.T) {
	node := &corev1.Node{Spec: corev1.NodeSpec{Taints: []corev1.Taint{{Key: "node.cloudprovider.kubernetes.io/shutdown"}}}}
	for status, want := range map[corev1.ConditionStatus]bool{corev1.ConditionUnknown: true, corev1.ConditionTrue: false} {
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: status}}
		assert.Equal(t, reduce(node).ShutDown, want)
		assert.Equal(t, reduce(node).Unreachable, want)
	}
}
