package azuresim

import (
	"testing"

	. "github.com/onsi/gomega"
)

// TestSwitchesChangeTheOutcome covers the switches that no other test turns on.
func TestSwitchesChangeTheOutcome(t *testing.T) {
	sshKey := func(data string) Object {
		return Object{"linuxProfile.adminUsername": "admin", "linuxProfile.ssh.publicKeys": []Object{{"keyData": data}}}
	}
	for name, c := range map[Switch]struct {
		off, on string
		outcome func(f *fixture) string
	}{
		IdleBoundsIgnored: {invalidParameter, "", func(f *fixture) string {
			f.put(testCluster, clusterBody(nil))
			return f.edit(systemPool, Object{"minCount": 1, "maxCount": 2})
		}},
		SpotLabelDropped: {"spot", "", func(f *fixture) string {
			f.put(testCluster, clusterBody(nil))
			spot := poolBody(Object{"scaleSetPriority": "Spot", "nodeLabels": Object{"a": "b"}})
			f.put(userPool, spot)
			return f.put(userPool, spot).StringMap("properties.nodeLabels")[spotLabel]
		}},
		PoolRuntimeChangeable: {changeNotAllowed, "", func(f *fixture) string {
			f.put(testCluster, clusterBody(nil))
			return f.edit(systemPool, Object{"messageOfTheDay": "aGVsbG8="})
		}},
		ClusterKeysFixed: {"", changeNotAllowed, func(f *fixture) string {
			f.put(testCluster, clusterBody(sshKey("ssh-rsa first")))
			return f.edit(testCluster, sshKey("ssh-rsa second"))
		}},
		ChannelRefusesPartialUpgrade: {"", "NotAllAgentPoolOrchestratorVersionSpecifiedAndUnchanged", func(f *fixture) string {
			f.put(testCluster, clusterBody(Object{"autoUpgradeProfile.upgradeChannel": "stable"}))
			return f.edit(testCluster, Object{"kubernetesVersion": "1.34.0"})
		}},
		PodSubnetsDelegated: {"", "SubnetMissingRequiredDelegation", func(f *fixture) string {
			pods, plainSubnet := SubnetID("rg", "vnet", "pods"), with(Object{"addressPrefix": "10.241.0.0/24"})
			f.put(pods, plainSubnet)
			cluster := clusterBody(Object{"networkProfile.networkPlugin": "azure"})
			cluster.Objects("properties.agentPoolProfiles")[0].Set("podSubnetID", pods)
			f.put(testCluster, cluster)
			f.Expect(f.edit(pods, nil)).To(BeEmpty(), "a PUT that carries what AKS left is accepted")
			return f.try(pods, plainSubnet)
		}},
		PrioritiesSpanDirections: {"", "SecurityRuleConflict", func(f *fixture) string {
			rules := f.put(ResourceID("rg", typeSecurityGroup, "nsg"), located(nil)).ID() + "/securityRules/"
			f.put(rules+"in", securityRule(100, nil))
			return f.try(rules+"out", securityRule(100, Object{"direction": "Outbound"}))
		}},
	} {
		t.Run(string(name), func(t *testing.T) {
			for scope, want := range map[string]string{testGroup: c.on, GroupID("rg2"): c.off} {
				f := newFixture(t)
				f.Expect(f.SetSwitch(f.ctx, scope, name, true)).To(Succeed())
				f.Expect(c.outcome(f)).To(Equal(want), "with the switch on for %s", scope)
			}
		})
	}
}
