package plans

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

func TestCompare(t *testing.T) {
	const (
		group   = "/subscriptions/s/resourcegroups/g"
		cluster = group + "/providers/microsoft.containerservice/managedclusters/c"
		web     = cluster + "/agentpools/web"
		next    = cluster + "/agentpools/web1234"
		roles   = cluster + "/providers/microsoft.authorization/roleassignments/"
	)
	type resources = map[string]azuresim.Object
	type writes = []azuresim.Request
	pool := func(image, power string) azuresim.Object {
		return azuresim.Object{"properties": azuresim.Object{
			"count": 1, "nodeImageVersion": image, "powerState": azuresim.Object{"code": power}, "tags": azuresim.Object{poolTag: "web"},
		}}
	}
	put := func(id string) azuresim.Request {
		return azuresim.Request{Method: http.MethodPut, Path: id, Body: azuresim.Object{}}
	}
	scale := azuresim.Request{Method: http.MethodPut, Path: web, Body: azuresim.Object{"properties": azuresim.Object{"count": 2}}}
	del := func(id string) azuresim.Request { return azuresim.Request{Method: http.MethodDelete, Path: id} }
	post := func(path string) azuresim.Request { return azuresim.Request{Method: http.MethodPost, Path: path} }
	plan := func(changes ...Change) Plan { return Plan{ExitCode: 2, Changes: changes} }
	refusal := func(object string) Plan {
		return Plan{ExitCode: 1, Changes: []Change{{Action: "refuse", ID: web, Objects: []string{object}}}}
	}
	replacement := Change{Action: "replace", ID: web, SuccessorID: next}

	for name, c := range map[string]struct {
		plan   Plan
		writes writes
		// after has the resources that differ afterwards, and nil for those that have gone.
		after   resources
		refused string
		want    []string
	}{
		"nothing":                      {},
		"an update":                    {plan: plan(Change{Action: "update", ID: web, Settings: []Setting{{"count", 2.0}}}), writes: writes{scale}},
		"a replacement":                {plan: plan(replacement), writes: writes{put(next), del(web)}, after: resources{web: nil}},
		"a replacement under a name":   {plan: plan(Change{Action: "replace", ID: web}), writes: writes{del(web), put(web)}},
		"a pool goes with its cluster": {plan: plan(Change{Action: "delete", ID: web}, Change{Action: "delete", ID: cluster}), writes: writes{del(cluster)}, after: resources{web: nil, cluster: nil}},
		"a role of a new principal":    {plan: plan(Change{Action: "create", ID: roles + "a"}), writes: writes{put(roles + "b")}},
		"a change that waits":          {plan: plan(Change{Action: "update", ID: web, WaitsFor: "a start"})},
		"one that is there already":    {plan: plan(Change{Action: "create", ID: cluster, Notes: []string{"unless it exists"}})},
		"a refusal":                    {plan: refusal("Cluster c"), refused: "Cluster c"},
		"a refusal in a topology":      {plan: refusal("MachinePool c-xxxxx"), refused: "MachinePool c-abcde"},
		"an error in a file":           {plan: Plan{ExitCode: 1, Problems: []Problem{{Object: "Cluster c"}}}, refused: "Cluster c"},
		"files do not tell a successor's name": {
			plan:   Plan{ExitCode: 2, FromFiles: true, Changes: []Change{{Action: "replace", ID: web, SuccessorID: web + "9999"}}},
			writes: writes{put(next), del(web)}, after: resources{web: nil, next: pool("new", "Running")},
		},

		"an edit that arrives late":  {plan: plan(Change{Action: "replace", ID: web, SuccessorID: next, Notes: []string{ifEarly + "mode Observe"}})},
		"an edit that arrives early": {plan: plan(Change{Action: "delete", ID: web, Notes: []string{ifEarly + "mode Observe"}}), writes: writes{del(web)}, after: resources{web: nil}},

		"a size that it has": {plan: plan(Change{Action: "update", ID: web, Settings: []Setting{{"count", 1.0}}, Notes: []string{"it is scaled, unless it has that size"}})},

		"a setting that it has": {plan: plan(Change{Action: "roll", ID: web, Settings: []Setting{{"powerState.code", "Running"}}, Notes: []string{unlessItHasThem}})},
		"a setting that it lacks": {
			plan: plan(Change{Action: "roll", ID: web, Settings: []Setting{{"osSKU", "Ubuntu"}}, Notes: []string{unlessItHasThem}}), want: []string{"was not rolled"},
		},

		"a setting that it has, and an operation for later": {
			plan: plan(Change{Action: "update", ID: web, Settings: []Setting{{"count", 1.0}}, Notes: []string{unlessItHasThem, "its Nodes get the latest image at 2030-01-01T00:00:00Z"}}),
		},
		"a setting that it has, and an operation for now": {
			plan: plan(Change{Action: "roll", ID: web, Settings: []Setting{{"count", 1.0}}, Notes: []string{unlessItHasThem, "its Nodes get the latest image now"}}),
			want: []string{"was not rolled"},
		},

		"a group that is still in use": {plan: plan(Change{Action: "delete", ID: group, Notes: []string{unlessItIsUsed}})},
		"a group that is empty": {
			plan:   plan(Change{Action: "delete", ID: web}, Change{Action: "delete", ID: cluster}, Change{Action: "delete", ID: group, Notes: []string{unlessItIsUsed}}),
			writes: writes{del(cluster)}, after: resources{web: nil, cluster: nil, group + "/providers/microsoft.authorization/roleassignments/a": {}},
			want: []string{"resourcegroups/g is planned as delete"},
		},

		"an unplanned PUT":    {writes: writes{put(web)}, want: []string{"unplanned: managedclusters/c/agentpools/web was updated", "exit code is 0"}},
		"an unplanned DELETE": {plan: plan(Change{Action: "release", ID: web}), writes: writes{del(web)}, want: []string{"web was deleted"}},
		"an unplanned POST":   {plan: plan(Change{Action: "update", ID: cluster}), writes: writes{put(cluster), post(cluster + "/stop")}, want: []string{"c was stopped"}},
		"an unknown POST":     {plan: plan(), writes: writes{post(cluster + "/abort")}, want: []string{"c was abort"}},
		"an unplanned roll":   {plan: plan(Change{Action: "update", ID: web}), writes: writes{put(web)}, after: resources{web: pool("new", "Running")}, want: []string{"web was rolled"}},
		"a roll by AKS":       {plan: plan(Change{Action: "update", ID: cluster}), writes: writes{put(cluster)}, after: resources{web: pool("new", "Running")}, want: []string{"web was rolled by AKS"}},
		"a pool's stop":       {plan: plan(Change{Action: "update", ID: web}), writes: writes{put(web)}, after: resources{web: pool("old", "Stopped")}, want: []string{"web was stopped"}},
		"a pool that is taken along": {
			plan: plan(Change{Action: "delete", ID: cluster}), writes: writes{del(cluster)}, after: resources{web: nil, cluster: nil}, want: []string{"web was gone with its parent"},
		},
		"a write that should have waited": {plan: plan(Change{Action: "update", ID: web, WaitsFor: "a start"}), writes: writes{put(web)}, want: []string{"web was updated"}},
		"a second role":                   {plan: plan(Change{Action: "create", ID: roles + "a"}), writes: writes{put(roles + "b"), put(roles + "c")}, want: []string{"roleassignments/c was created"}},
		"an unplanned size":               {plan: plan(Change{Action: "update", ID: web}), writes: writes{scale}, want: []string{"count of managedclusters/c/agentpools/web went from 1 to 2"}},
		"another size":                    {plan: plan(Change{Action: "update", ID: web, Settings: []Setting{{"count", 3.0}}}), writes: writes{scale}, want: []string{"planned as 3, and was sent as 2"}},
		"Azure's refusal": {
			plan: plan(Change{Action: "update", ID: web}), writes: writes{{Method: http.MethodPut, Path: web, Code: "BadRequest"}}, want: []string{"Azure refused"},
		},

		"a missing PUT":             {plan: plan(Change{Action: "update", ID: web}), want: []string{"missing: managedclusters/c/agentpools/web is planned as update"}},
		"a size that it lacks":      {plan: plan(Change{Action: "update", ID: web, Settings: []Setting{{"count", 2.0}}, Notes: []string{"it is scaled, unless it has that size"}}), want: []string{"was not updated"}},
		"one that is not there yet": {plan: plan(Change{Action: "create", ID: next, Notes: []string{"unless it exists"}}), want: []string{"was not created"}},
		"a missing DELETE":          {plan: plan(replacement), writes: writes{put(next)}, want: []string{"was not deleted"}},
		"a missing POST":            {plan: plan(Change{Action: "start", ID: cluster}), want: []string{"was not started"}},
		"a missing roll":            {plan: plan(Change{Action: "roll", ID: web}), writes: writes{put(web)}, want: []string{"was not rolled"}},
		"a missing role":            {plan: plan(Change{Action: "create", ID: roles + "a"}, Change{Action: "create", ID: roles + "b"}), writes: writes{put(roles + "c")}, want: []string{"was not created"}},
		"a creation of what exists": {plan: plan(Change{Action: "create", ID: web}), writes: writes{put(web)}, want: []string{"was not created"}},
		"another successor":         {plan: plan(replacement), writes: writes{put(web + "9999"), del(web)}, want: []string{"web1234 is planned as create", "web9999 was created"}},

		"an unplanned refusal":     {refused: "Cluster c", want: []string{"unplanned: Cluster c was refused", "exit code is 0"}},
		"a missing refusal":        {plan: refusal("Cluster c"), want: []string{"missing: Cluster c is planned as refused", "exit code is 1"}},
		"another object's refusal": {plan: refusal("Cluster c"), refused: "MachinePool c-abcde", want: []string{"an object of the topology was refused", "Cluster c is planned as refused"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := Outcome{Before: resources{cluster: {}, web: pool("old", "Running")}, Writes: c.writes, Files: []string{"Cluster c"}}
			o.After = maps.Clone(o.Before)
			maps.Copy(o.After, c.after)
			if c.refused != "" {
				o.Refused = map[string]string{c.refused: "no"}
			}
			got := Compare(c.plan, o)
			assert.Equal(t, len(got), len(c.want), "%q", got)
			for i, phrase := range c.want {
				assert.Assert(t, strings.Contains(got[i], phrase), "%q lacks %q", got[i], phrase)
			}
		})
	}
}
