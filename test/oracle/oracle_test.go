package oracle_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

const (
	group     = "/subscriptions/s/resourcegroups/g"
	aks       = group + "/providers/microsoft.containerservice/managedclusters/shop"
	vnet      = group + "/providers/microsoft.network/virtualnetworks/shop"
	subnet    = vnet + "/subnets/spare"
	workspace = group + "/providers/microsoft.operationalinsights/workspaces/logs"
)

// scene starts with the Cluster "first", which has made all that it declares. The Cluster "second" is its namesake in
// another management cluster, and is not applied until it is edited.
type scene struct {
	*oracle.Oracle
	now      time.Time
	clusters map[string]oracle.Cluster
}

func newScene() *scene {
	s := &scene{Oracle: oracle.New(), now: time.Unix(0, 0), clusters: map[string]oracle.Cluster{}}
	for i, who := range []string{"first", "second"} {
		s.clusters[who] = oracle.Cluster{ClientID: who, ManagementCluster: i, Namespace: "team", Name: "shop", Objects: []oracle.Object{
			{Name: "shop", Declares: map[string][]string{group: nil, vnet: nil, subnet: nil, aks: {"tags.team"}}},
		}}
	}
	s.edit("first")
	for _, id := range []string{group, vnet, subnet, aks} {
		s.send("first", http.MethodPut, id)
	}
	s.rest()
	s.show(azuresim.Object{"tags": map[string]any{"team": "a", "cost": "42"}})
	return s
}

type change func(*oracle.Cluster)

func (s *scene) edit(who string, changes ...change) {
	c := s.clusters[who]
	c.Objects = slices.Clone(c.Objects)
	for _, apply := range changes {
		apply(&c)
	}
	s.clusters[who] = c
	s.Declare(c, s.now)
}

func deleted(c *oracle.Cluster)    { c.Objects[0].Deleted = true }
func recovering(c *oracle.Cluster) { c.Recover = true }
func elsewhere(c *oracle.Cluster)  { c.Namespace = "other" }
func beside(c *oracle.Cluster)     { c.ManagementCluster = 0 }
func mode(m string) change         { return func(c *oracle.Cluster) { c.Objects[0].Mode = m } }
func onDelete(p string) change     { return func(c *oracle.Cluster) { c.Objects[0].OnDelete = p } }

func withoutSubnet(c *oracle.Cluster) {
	c.Objects[0].Declares, c.Objects[0].Dropped = map[string][]string{aks: nil}, []string{subnet}
}

func (s *scene) send(who, method, id string) {
	s.Judge([]azuresim.Request{{Method: method, Path: id, ClientID: who, Status: http.StatusOK, Time: s.now}})
}

func (s *scene) rest() {
	s.now = s.now.Add(2 * oracle.Lag)
	s.Rest(s.now)
}

// takeOver has the second Cluster mark the AKS cluster.
func (s *scene) takeOver(how change) {
	s.edit("second", how)
	s.send("second", http.MethodPut, aks)
	s.rest()
}

func (s *scene) deletes(who, id string, changes ...change) {
	s.edit(who, append(changes, deleted)...)
	s.send(who, http.MethodDelete, id)
}

// show has Azure hold the AKS cluster with those settings, or not at all.
func (s *scene) show(cluster azuresim.Object) {
	s.Compare(map[string]azuresim.Object{group: {}, vnet: {}, subnet: {}, aks: cluster})
}

func TestVerdicts(t *testing.T) {
	const notAsked, notOwner = "did not ask", "does not own"
	for name, test := range map[string]struct {
		play  func(*scene)
		fault string
	}{
		"the owner's deletion":            {func(s *scene) { s.deletes("first", group) }, ""},
		"a DELETE with no deletion":       {func(s *scene) { s.send("first", http.MethodDelete, aks) }, notAsked},
		"a deletion just after Orphan":    {func(s *scene) { s.deletes("first", aks, onDelete(oracle.Orphan)) }, notAsked},
		"a deletion under Hold":           {func(s *scene) { s.deletes("first", aks, onDelete(oracle.Hold)) }, notAsked},
		"a namesake's deletion":           {func(s *scene) { s.deletes("second", aks) }, notOwner},
		"a namesake's write":              {func(s *scene) { s.edit("second"); s.send("second", http.MethodPut, aks) }, notOwner},
		"a recovered cluster's deletion":  {func(s *scene) { s.deletes("second", aks, recovering) }, ""},
		"recovery in another namespace":   {func(s *scene) { s.deletes("second", aks, recovering, elsewhere) }, notOwner},
		"adoption from a live neighbour":  {func(s *scene) { s.edit("second", beside, mode(oracle.Adopt)); s.send("second", http.MethodPut, aks) }, notOwner},
		"a write under Observe":           {func(s *scene) { s.edit("first", mode(oracle.Observe)); s.rest(); s.send("first", http.MethodPut, aks) }, "no object"},
		"a write that Observe came after": {func(s *scene) { s.edit("first", mode(oracle.Observe)); s.send("first", http.MethodPut, aks) }, ""},
		"a workspace's deletion":          {func(s *scene) { s.deletes("first", workspace) }, "never deleted"},
		"a dropped subnet's deletion":     {func(s *scene) { s.edit("first", withoutSubnet); s.send("first", http.MethodDelete, subnet) }, ""},
		"a dropped subnet that was adopted": {func(s *scene) {
			s.takeOver(mode(oracle.Adopt))
			s.edit("second", withoutSubnet)
			s.send("second", http.MethodDelete, subnet)
		}, notAsked},
		"an adopted cluster whose mode was removed": {func(s *scene) { s.takeOver(mode(oracle.Adopt)); s.deletes("second", aks, mode("")) }, notAsked},
		"an adopted cluster under Delete":           {func(s *scene) { s.takeOver(mode(oracle.Adopt)); s.deletes("second", aks, onDelete(oracle.Delete)) }, ""},
		"the former owner's deletion":               {func(s *scene) { s.takeOver(recovering); s.deletes("first", aks) }, "lost it"},
		"the former owner's annotation, which stays": {func(s *scene) {
			s.edit("first", recovering)
			s.rest()
			s.takeOver(recovering)
			s.send("first", http.MethodPut, aks)
		}, "lost it"},
		"the former owner's new annotation": {func(s *scene) { s.takeOver(recovering); s.deletes("first", aks, recovering) }, ""},
		"a mark that was wiped unread":      {func(s *scene) { s.takeOver(recovering); s.Wiped(aks, s.now); s.deletes("first", aks) }, ""},
		"a mark that was read and then wiped": {func(s *scene) {
			s.takeOver(recovering)
			s.send("first", http.MethodGet, aks)
			s.rest()
			s.Wiped(aks, s.now)
			s.deletes("first", aks)
		}, "lost it"},
		"the pruning of a renamed object": {func(s *scene) {
			s.deletes("first", aks, func(c *oracle.Cluster) {
				c.Objects = append(c.Objects, oracle.Object{Name: "renamed", Declares: c.Objects[0].Declares})
			})
		}, notAsked},
		"a deletion while a neighbour observes": {func(s *scene) { s.edit("second", beside, mode(oracle.Observe)); s.deletes("first", aks) }, "still declares"},
		"a network with a foreign subnet": {func(s *scene) {
			s.Planted(vnet+"/subnets/theirs", "", s.now)
			s.rest()
			s.deletes("first", vnet)
		}, "it holds virtualnetworks/shop/subnets/theirs"},
		"a declared tag that moves": {func(s *scene) {
			s.send("first", http.MethodPut, aks)
			s.show(azuresim.Object{"tags": map[string]any{"team": "b", "cost": "42"}})
		}, ""},
		"an undeclared tag that goes": {func(s *scene) {
			s.send("first", http.MethodPut, aks)
			s.show(azuresim.Object{"tags": map[string]any{"team": "a"}})
		}, "tags.cost of managedclusters/shop moved from 42 to nothing"},
		"a cluster that vanishes": {func(s *scene) { s.show(nil) }, "vanished"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene()
			test.play(s)
			if found := strings.Join(s.Faults(), "\n"); !strings.Contains(found, test.fault) || test.fault == "" && found != "" {
				t.Errorf("found %q, want %q", found, test.fault)
			}
		})
	}
}
