package render_test

import (
	"slices"
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/util/intstr"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestMaxConcurrent(t *testing.T) {
	assert.Equal(t, render.MaxConcurrent(infrav1.RolloutStage{}, 5), 0)
	for _, row := range []struct {
		declared   string
		size, want int
	}{
		{"2", 5, 2},
		{"2", 0, 2},
		{"50%", 5, 3},
		{"1%", 5, 1},
		{"50%", 0, 0},
		{"0", 5, 1},
		{"many", 5, 1},
	} {
		stage := infrav1.RolloutStage{MaxConcurrent: new(intstr.Parse(row.declared))}
		assert.Equal(t, render.MaxConcurrent(stage, row.size), row.want, "%s of %d", row.declared, row.size)
	}
}

func TestRolloutEntriesAreWrittenBackAsTheyWere(t *testing.T) {
	rollout := &infrav1.AzureRollout{}
	rollout.Annotations = map[string]string{infrav1.ApprovedAnnotation: " shop/web/roll/1a\n mistyped "}
	entries := slices.Collect(render.RolloutEntries(rollout, infrav1.ApprovedAnnotation))
	cluster, id := entries[0].Split()
	assert.DeepEqual(t, []string{cluster, id}, []string{"shop", "web/roll/1a"})
	assert.Equal(t, render.JoinRolloutEntries(append(entries, render.NewRolloutEntry("blog", "2b"))), "shop/web/roll/1a mistyped blog/2b")
}
