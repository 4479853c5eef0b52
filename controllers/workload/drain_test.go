package workload

import (
	"context"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestWhichPodsHoldUpADrain(t *testing.T) {
	ownedBy := func(kind string) metav1.ObjectMeta {
		return metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{{Kind: kind, Controller: new(true)}}}
	}
	overdue := corev1.Pod{ObjectMeta: metav1.ObjectMeta{DeletionTimestamp: new(metav1.NewTime(time.Now().Add(-time.Hour)))}}
	since := time.Now().Add(-time.Hour)
	tolerant := func(created time.Time) corev1.Pod {
		return corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(created)},
			Spec:       corev1.PodSpec{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}},
		}
	}
	for name, c := range map[string]struct {
		pod             corev1.Pod
		nodeReady, want bool
	}{
		"a bare Pod":                  {corev1.Pod{}, true, true},
		"a Deployment's":              {corev1.Pod{ObjectMeta: ownedBy("ReplicaSet")}, true, true},
		"a DaemonSet's":               {corev1.Pod{ObjectMeta: ownedBy("DaemonSet")}, true, false},
		"a static Pod":                {corev1.Pod{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{corev1.MirrorPodAnnotationKey: ""}}}, true, false},
		"a finished Pod":              {corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodSucceeded}}, true, false},
		"tolerating the cordon":       {tolerant(since.Add(-time.Minute)), true, true},
		"come back past the cordon":   {tolerant(since.Add(time.Minute)), true, false},
		"terminating":                 {overdue, true, true},
		"terminating, on a dead Node": {overdue, false, false},
	} {
		assert.Check(t, mustLeave(&c.pod, &Node{Ready: c.nodeReady, DrainingSince: since}) == c.want, name)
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
	}
}
