package plan

import (
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	corev1 "k8s.io/api/core/v1"
)

func TestAMachinePoolKeepsNoNamesOfNodesThatHaveGone(t *testing.T) {
	emptyInAzure := func(w *world) {
		w.stopInAzure(w.AgentPoolID("web"))
		w.properties(w.AgentPoolID("web"))["count"] = 0.0
	}
	for name, c := range map[string]struct {
		change func(*world)
		kept   int
	}{
		"a pool at rest":                                       {func(*world) {}, 1},
		"a pool that grows":                                    {scale, 1},
		"Nodes that cannot be listed":                          {func(w *world) { w.nodesForbidden = true }, 1},
		"a pool stopped as declared":                           {stopWeb, 0},
		"a pool that someone has stopped":                      {emptyInAzure, 0},
		"a stopped cluster":                                    {stop, 0},
		"a pool that has come back while the manager was down": {func(w *world) { w.web().Spec.ProviderIDList = nil }, 0},
		// Cluster API goes by the names to delete the Nodes of deallocated VMs, and then drops them itself.
		"a pool scaled to zero": {func(w *world) { w.PoolNamed("web").MachinePool.Spec.Replicas = new(int32(0)) }, 1},
		"a paused cluster":      {func(w *world) { pauseCluster(w); emptyInAzure(w) }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			w.PoolNamed("web").MachinePool.Status.NodeRefs = []corev1.ObjectReference{{Name: "web0"}}
			w.wait()
			c.change(w)
			w.settle()
			assert.Check(t, cmp.Len(w.PoolNamed("web").MachinePool.Status.NodeRefs, c.kept))
		})
	}
}
