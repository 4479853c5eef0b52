package aso

import (
	"testing"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"
	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime"
	"github.com/Azure/azure-service-operator/v2/pkg/genruntime/conditions"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func poolWith(record string, policy annotations.ReconcilePolicyValue, ready conditions.Condition) *containerservice.ManagedClustersAgentPool {
	pool := &containerservice.ManagedClustersAgentPool{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{idAnnotation: "/pool", recordAnnotation: record, annotations.ReconcilePolicy: string(policy)}},
		Spec:       containerservice.ManagedClustersAgentPool_Spec{MaxPods: new(30), Tags: map[string]string{"ours": "a", "theirs": "b"}},
	}
	pool.Namespace, pool.OwnerReferences = "team", []metav1.OwnerReference{{UID: "owner", Controller: new(true)}}
	ready.Type = conditions.ConditionTypeReady
	pool.SetConditions(conditions.Conditions{ready})
	return pool
}

var succeeded = conditions.Condition{Reason: conditions.ReasonSucceeded}

func TestASOsAnswer(t *testing.T) {
	const armed = `{"version": 2, "owner": {"uid": "owner"}, "origin": "created", "attempt": {"armed": true}}`
	for name, c := range map[string]struct {
		ready  conditions.Condition
		policy annotations.ReconcilePolicyValue
		want   lifecycle.Result
	}{
		"success":                     {ready: succeeded, want: lifecycle.Done},
		"about another generation":    {ready: conditions.Condition{Reason: conditions.ReasonSucceeded, ObservedGeneration: 7}, want: lifecycle.Pending},
		"work in progress":            {ready: conditions.Condition{Reason: "Reconciling", Severity: conditions.ConditionSeverityInfo}, want: lifecycle.Pending},
		"an error":                    {ready: conditions.Condition{Reason: "QuotaExceeded", Severity: conditions.ConditionSeverityWarning}, want: lifecycle.Refused},
		"under someone else's policy": {ready: succeeded, policy: annotations.ReconcilePolicySkip, want: lifecycle.Interrupted},
	} {
		t.Run(name, func(t *testing.T) {
			if c.policy == "" {
				c.policy = annotations.ReconcilePolicyDetachOnDelete
			}
			pool := poolWith(armed, c.policy, c.ready)
			assert.Equal(t, Read(pool).Result, c.want)
			assert.Equal(t, NeedsAttention(pool), c.want != lifecycle.Pending)
		})
	}
}

func TestRecordsOfV010(t *testing.T) {
	ours, both := resource.Settings{"/tags/ours": "a"}, resource.Settings{"/tags/ours": "a", "/tags/theirs": "b"}
	for name, c := range map[string]struct {
		record             string
		origin             lifecycle.Origin
		declared, defaults resource.Settings
		creates            bool
	}{
		"what we created":                       {record: `{"origin": "created"}`, origin: lifecycle.Created, declared: both, defaults: resource.Settings{"/maxPods": int64(30)}},
		"what we are creating":                  {record: `{"origin": "created", "creating": true, "declared": ["/maxPods"]}`, origin: lifecycle.Created, declared: both.With(resource.Settings{"/maxPods": int64(30)}), creates: true},
		"a baseline was not sent by a manifest": {record: `{"origin": "adopted", "baseline": {"/maxPods": 30, "/tags/theirs": "b"}}`, origin: lifecycle.Adopted, declared: ours},
		"what is only read":                     {record: `{}`},
		"a damaged record":                      {record: `{"origin`},
	} {
		t.Run(name, func(t *testing.T) {
			pool := poolWith(c.record, annotations.ReconcilePolicyManage, succeeded)
			record := Read(pool).Record
			assert.Check(t, NeedsAttention(pool) && policyFor(record) == annotations.ReconcilePolicySkip, "it is disarmed at once")
			assert.Equal(t, record.Origin, c.origin)
			if c.origin == lifecycle.Foreign {
				assert.Check(t, record.Attempt == nil)
				return
			}
			assert.Check(t, cmp.Equal(resource.JSON(record.Attempt.Desired), resource.JSON(lifecycle.Desired{Declared: c.declared, Defaults: c.defaults})))
			assert.Check(t, cmp.Equal(record.Creating(), c.creates))
		})
	}
}

func TestAPasswordThatV010FailedToSendIsNotTakenAsApplied(t *testing.T) {
	cluster := &containerservice.ManagedCluster{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{recordAnnotation: `{"origin": "created"}`}}}
	cluster.Spec.WindowsProfile = &containerservice.ManagedClusterWindowsProfile{AdminPassword: &genruntime.SecretReference{Name: "new", Key: "password"}}
	assert.Check(t, cmp.Len(Read(cluster).Record.Applied.Declared, 2))
	cluster.Annotations[setbackAnnotation] = `{"message": "refused"}`
	assert.Check(t, cmp.Len(Read(cluster).Record.Applied.Declared, 0))
}

func TestARecordCountsOnlyForItsOwnerOrAfterAMove(t *testing.T) {
	for name, c := range map[string]struct {
		storedFor    string
		uncontrolled bool
		manages      bool
		restored     bool
	}{
		"its own":                          {storedFor: `{"namespace": "team", "uid": "owner"}`, uncontrolled: true, manages: true},
		"moved":                            {storedFor: `{"namespace": "team", "uid": "old", "paused": true}`, manages: true},
		"from an earlier release":          {storedFor: `{}`, manages: true},
		"restored":                         {storedFor: `{"namespace": "team", "uid": "old"}`, restored: true},
		"restored from a paused cluster":   {storedFor: `{"namespace": "team", "uid": "old", "paused": true}`, uncontrolled: true, restored: true},
		"restored from an earlier release": {storedFor: `{}`, uncontrolled: true, restored: true},
		"restored to another namespace":    {storedFor: `{"namespace": "other", "uid": "old", "paused": true}`},
	} {
		t.Run(name, func(t *testing.T) {
			pool := poolWith(`{"version": 2, "origin": "created", "owner": `+c.storedFor+`}`, annotations.ReconcilePolicySkip, succeeded)
			if c.uncontrolled {
				pool.SetOwnerReferences(nil)
			}
			owner := Owner{Object: &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: "team", UID: "owner"}}}
			record := owner.Read(pool).Record
			assert.Equal(t, record.Manages(), c.manages)
			assert.Equal(t, record.Restored, c.restored)
		})
	}
}
