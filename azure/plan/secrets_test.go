package plan

import (
	"slices"
	"testing"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
	"github.com/capaks/cluster-api-provider-aks/azure/lifecycle"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func TestWhichSecretsAreSent(t *testing.T) {
	const unlabelled = "give it the label"
	ref := SecretReference{Path: "/windowsProfile/adminPassword", Name: "windows", Key: "password"}
	sent := func(path, key, versions string) *lifecycle.Desired {
		return &lifecycle.Desired{Declared: resource.Settings{path + "/name": ref.Name, path + "/key": key}, Secrets: versions}
	}
	type labels = map[string]string
	for name, c := range map[string]struct {
		version string
		labels  labels
		applied *lifecycle.Desired
		want    string
	}{
		"labelled":                         {version: "new", labels: labels{infrav1.SendToAzureLabel: "true"}},
		"unlabelled":                       {version: "new", want: unlabelled},
		"labelled false":                   {version: "new", labels: labels{infrav1.SendToAzureLabel: "false"}, want: unlabelled},
		"one of ours":                      {version: "new", labels: labels{infrav1.SendToAzureLabel: "true", resource.SecretLabel: "true"}, want: "never"},
		"missing":                          {want: "create it"},
		"sent, and missing since":          {applied: sent(ref.Path, ref.Key, ""), want: "create it"},
		"sent":                             {version: "old", applied: sent(ref.Path, ref.Key, "other old")},
		"sent by v0.1.0":                   {version: "old", applied: sent(ref.Path, ref.Key, "")},
		"sent, and rotated since":          {version: "new", applied: sent(ref.Path, ref.Key, "old"), want: unlabelled},
		"another key of one that was sent": {version: "new", applied: sent(ref.Path, "other", ""), want: unlabelled},
		"sent as another setting":          {version: "old", applied: sent("/servicePrincipalProfile/secret", ref.Key, "old"), want: unlabelled},
	} {
		t.Run(name, func(t *testing.T) {
			why := whyNotSent(kinds.Cluster, ref, &Observation{Version: c.version, Labels: c.labels}, c.applied)
			assert.Equal(t, why == "", c.want == "", why)
			assert.Check(t, cmp.Contains(why, c.want))
		})
	}
}

func TestNoWriteIsArmedForAMissingSecret(t *testing.T) {
	w := newWorld(t)
	w.ControlPlane.Spec.WindowsProfile = &infrav1.WindowsProfile{AdminUsername: "ops", AdminPassword: &infrav1.SecretKeyReference{Name: "windows", Key: "password"}}
	w.settle()
	assert.Check(t, !slices.Contains(w.sent, "PUT AKS cluster shop"))
	assert.Check(t, cmp.Contains(readyOf(w.ControlPlane).Message, "windowsProfile.adminPassword names Secret windows"))
}
