package rollout

import (
	"fmt"
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/api/validation"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func TestTheRecordOfSeveralHundredClustersFitsInAnnotations(t *testing.T) {
	var names []string
	for i := range 500 {
		names = append(names, fmt.Sprint("prod", 1000+i))
	}
	f := newFleet(t, names...)
	f.rollout.Spec.Stages[2].Approval = infrav1.ApprovalManual
	step := func(want string) {
		t.Helper()
		f.plan()
		assert.NilError(t, validation.ValidateAnnotationsSize(f.rollout.Annotations))
		assert.Equal(t, f.reason(), want)
	}
	for _, commit := range []string{"first", "second"} {
		// No two clusters share a change, which takes the most room.
		for _, name := range names {
			for pool := range 7 {
				f.edit(infrav1.Change{ID: fmt.Sprint("workers", pool, "/replace/", resource.Hash(fmt.Sprint(commit, name, pool)))}, name)
			}
		}
		step(infrav1.ApprovalNeededReason)
		f.approve(names...)
		step(infrav1.RollingOutReason)
		f.finish(names...)
		step(infrav1.ReadyReason)
	}
}

func TestARecordIsReadWithOrWithoutCompression(t *testing.T) {
	want := map[string]progress{"dev1": {Seen: []string{resize.ID}, Failed: true}}
	for name, c := range map[string]struct {
		stored string
		want   map[string]progress
	}{
		"compressed": {annotationsWith(&infrav1.AzureRollout{}, record{Clusters: want}, nil, nil)[progressAnnotation], want},
		"plain":      {`{"clusters":{"dev1":{"seen":["web/replace/large"],"failed":true}}}`, want},
		"damaged":    {`{"clustersGzip":"AAAA"}`, map[string]progress{}},
	} {
		t.Run(name, func(t *testing.T) {
			rollout := &infrav1.AzureRollout{}
			rollout.Annotations = map[string]string{progressAnnotation: c.stored}
			assert.DeepEqual(t, recordOf(rollout).Clusters, c.want)
		})
	}
}
