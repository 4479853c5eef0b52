package rules

import (
	"fmt"
	"testing"

	"gotest.tools/v3/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

func TestPoolErrorsAgreeWithTheWholeCheck(t *testing.T) {
	tooMany := make([]string, mostPools+1)
	for i := range tooMany {
		tooMany[i] = "{}"
	}
	for name, specs := range map[string][]string{
		"one name twice":                {`{}`, `{name: twin}`, `{name: twin}`},
		"a pod subnet on the first":     {`{podSubnetID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/v/subnets/pods}`, `{}`, `{}`},
		"nodes in another's pod subnet": {`{podSubnetName: a}`, `{podSubnetName: a, subnetName: b}`, `{podSubnetName: b}`},
		"too many":                      tooMany,
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := lonePool(t, "{}")
			m.Pools = nil
			for i, spec := range specs {
				_, pool := lonePool(t, spec)
				pool.Infra.ObjectMeta = metav1.ObjectMeta{Name: fmt.Sprint("pool", i)}
				pool.MachinePool.Name = pool.Infra.Name
				m.Pools = append(m.Pools, pool)
			}
			about := func(pool render.Pool) Findings {
				return Check(m).Errors().Where(func(f Finding) bool { return f.Name == pool.Infra.Name })
			}
			assert.Assert(t, len(about(m.Pools[len(specs)-1])) > 0)
			for _, pool := range m.Pools {
				assert.Equal(t, PoolErrors(m, pool).String(), about(pool).String())
			}
		})
	}
}
