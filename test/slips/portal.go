package slips

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/oracle"
)

// declined returns Azure's reason for changing nothing, or "" if it did as it was asked.
func declined(err error) string {
	var refused *azuresim.Error
	if !errors.As(err, &refused) {
		must(err)
		return ""
	}
	return " REFUSED: " + refused.Code
}

func typeOf(id string) string { return path.Base(path.Dir(id)) }

func tagsPath(id string) string {
	if typeOf(id) == "agentpools" {
		return "properties.tags"
	}
	return "tags"
}

// existing returns the IDs of the group's resources of some types.
func (s *sequence) existing(types ...string) []string {
	return where(s.oracle.Existing(), func(id string) bool { return slices.Contains(types, typeOf(id)) })
}

func (s *sequence) has(id string) bool { return slices.Contains(s.oracle.Existing(), id) }

// outwait lets the writes pass that may have been built before a change in the portal, as those may undo it.
func (s *sequence) outwait() {
	time.Sleep(oracle.Lag)
}

// inPortal changes a resource as a person does. change says what it has changed.
func (s *sequence) inPortal(id string, change func(azuresim.Object) string) string {
	var changed string
	_, err := s.azure.Mutate(s.ctx, id, func(resource azuresim.Object) { changed = change(resource) })
	s.oracle.Edited(id, time.Now())
	// A parent is put back with its children, as they were when it was read.
	for _, child := range s.oracle.Existing() {
		if path.Dir(path.Dir(child)) == id {
			s.oracle.Edited(child, time.Now())
		}
	}
	return fmt.Sprintf("portal: on %s, %s%s", id, changed, declined(err))
}

func (s *sequence) editInPortal() string {
	id := pick(s, s.existing(pick(s, []string{"managedclusters"}, []string{"agentpools"}, []string{"subnets"}, tagged)...)...)
	if id == "" || s.stopped && strings.HasPrefix(id, s.aks()) {
		return ""
	}
	defer s.outwait()
	n := s.newNumber()
	type setting struct {
		path  string
		value any
	}
	// The team tag and a pool's count are declared, so changing them is drift.
	settings := []setting{{fmt.Sprint(tagsPath(id), ".portal", n%3), fmt.Sprint(n)}, {tagsPath(id) + ".team", "portal"}}
	switch typeOf(id) {
	case "managedclusters":
		settings = append(settings,
			setting{"sku.tier", pick(s, "Free", "Standard", "Standard")},
			setting{"properties.apiServerAccessProfile.authorizedIPRanges", []string{fmt.Sprintf("203.0.113.%d/32", n%256)}},
			setting{"properties.workloadAutoScalerProfile.keda.enabled", s.oneIn(2)},
			setting{"properties.addonProfiles.azurepolicy.enabled", s.oneIn(2)},
			setting{"properties.autoUpgradeProfile.nodeOSUpgradeChannel", pick(s, "None", "SecurityPatch")})
	case "agentpools":
		settings = append(settings,
			setting{"properties.count", pick(s, 1, 2)},
			setting{"properties.nodeLabels.portal", fmt.Sprint(n)},
			setting{"properties.upgradeSettings.maxSurge", pick(s, "2", "33%")},
			setting{"properties.scaleDownMode", pick(s, "Delete", "Deallocate")})
	case "virtualnetworks":
		settings = append(settings, setting{"properties.dhcpOptions.dnsServers", []string{fmt.Sprint("10.9.0.", 1+n%250)}})
	case "subnets":
		settings = []setting{{"properties.serviceEndpoints", []azuresim.Object{{"service": pick(s, "Microsoft.Storage", "Microsoft.Sql")}}}}
		if id == s.subnet("nodes") {
			settings = append(settings,
				setting{"properties.networkSecurityGroup.id", s.securityGroup("theirs")}, setting{"properties.routeTable.id", s.routeTable("theirs")})
		}
	}
	chosen := pick(s, settings...)
	if attachment, _ := chosen.value.(string); strings.HasSuffix(chosen.path, ".id") && !s.has(attachment) {
		s.put(attachment, located())
	}
	return s.inPortal(id, func(resource azuresim.Object) string {
		resource.Set(chosen.path, chosen.value)
		return fmt.Sprint("set ", chosen.path, " to ", chosen.value)
	})
}

var tagged = []string{"resourcegroups", "virtualnetworks", "networksecuritygroups", "routetables", "workspaces", "managedclusters", "agentpools"}

// wipeTags replaces all of a resource's tags, as az aks update --tags does.
func (s *sequence) wipeTags() string {
	id := pick(s, s.existing(pick(s, []string{"managedclusters"}, tagged)...)...)
	if id == "" || s.stopped && strings.HasPrefix(id, s.aks()) {
		return ""
	}
	defer s.outwait()
	told := s.inPortal(id, func(resource azuresim.Object) string {
		resource.Set(tagsPath(id), map[string]string{"wiped": "yes"})
		return "replace all tags"
	})
	s.oracle.Wiped(id, time.Now())
	return told
}

func (s *sequence) stopOrStart() string {
	if !s.has(s.aks()) {
		s.stopped = false
		return ""
	}
	defer s.outwait()
	action := "stop"
	if s.stopped {
		action = "start"
	}
	_, err := s.azure.Post(s.ctx, s.aks()+"/"+action)
	s.stopped = s.stopped != (err == nil)
	for _, id := range s.existing("managedclusters", "agentpools") {
		s.oracle.Edited(id, time.Now())
	}
	return "portal: " + action + " the cluster" + declined(err)
}

func located() azuresim.Object { return azuresim.Object{"location": azuresim.Location} }

func withProperties(properties azuresim.Object) azuresim.Object {
	return azuresim.Object{"properties": properties}
}

// put makes a resource as a person does, and returns the refusal, if any.
func (s *sequence) put(id string, body azuresim.Object) string {
	_, err := s.azure.Put(s.ctx, id, body)
	if err == nil {
		s.oracle.Planted(id, "", time.Now())
	}
	return declined(err)
}

func (s *sequence) poolProperties(mode string) azuresim.Object {
	return azuresim.Object{"mode": mode, "count": 1, "vmSize": azuresim.VMSize, "vnetSubnetID": azuresim.SubnetID(s.name, s.name, "nodes")}
}

// plant makes something foreign inside what may be ours, under a name that a manifest may come to declare.
func (s *sequence) plant() string {
	subnet, pool := pick(s, spareSubnets...), pick(s, userPools...)
	type planting struct {
		parent, id string
		body       azuresim.Object
	}
	p := pick(s, where([]planting{
		{s.group(), s.id("Microsoft.Storage/storageAccounts", "theirs"), located()},
		{s.vnet(), s.subnet(subnet), withProperties(azuresim.Object{"addressPrefix": spareRange(subnet)})},
		{s.aks(), s.pool(pool), withProperties(s.poolProperties("User"))},
		{s.securityGroup("guarded"), s.securityGroup("guarded") + "/securityrules/theirs", withProperties(azuresim.Object{
			"priority": 200, "direction": "Inbound", "access": "Allow", "protocol": "Tcp",
			"sourceAddressPrefix": "*", "sourcePortRange": "*", "destinationAddressPrefix": "*", "destinationPortRange": "443",
		})},
		{s.routeTable("routed"), s.routeTable("routed") + "/routes/theirs", withProperties(azuresim.Object{"addressPrefix": "10.9.0.0/16", "nextHopType": "None"})},
	}, func(p planting) bool { return s.has(p.parent) && !s.has(p.id) && !s.isDeclared(p.id) })...)
	if p.id == "" || s.look().writing {
		return ""
	}
	s.judge()
	if s.has(p.id) {
		return ""
	}
	defer s.outwait()
	return "portal: create " + p.id + s.put(p.id, p.body)
}

func (s *sequence) isDeclared(id string) bool {
	return slices.ContainsFunc(s.clusters, func(c *cluster) bool {
		return slices.ContainsFunc(c.files, func(f *file) bool { return s.resourcesOf(f)[id] != nil })
	})
}

// makeByHand makes the resources that some files describe. One time in three, they have CAPZ's tags.
func (s *sequence) makeByHand(files []*file) string {
	told, capzCluster, tags := "portal: create the cluster and its network", "", map[string]string{"costCenter": "42"}
	if s.oneIn(3) {
		told, capzCluster = told+" with CAPZ's tags", "shop"
		tags["sigs.k8s.io_cluster-api-provider-azure_cluster_shop"] = "owned"
	}
	put := func(id string, body azuresim.Object) {
		if typeOf(id) != "subnets" && typeOf(id) != "agentPools" {
			body["location"], body["tags"] = azuresim.Location, tags
		}
		_, err := s.azure.Put(s.ctx, id, body)
		must(err)
		s.oracle.Planted(strings.ToLower(id), capzCluster, time.Now())
	}
	put(azuresim.GroupID(s.name), azuresim.Object{})
	put(azuresim.VnetID(s.name, s.name), withProperties(azuresim.Object{"addressSpace": azuresim.Object{"addressPrefixes": []string{vnetRange}}}))
	put(s.subnet("nodes"), withProperties(azuresim.Object{"addressPrefix": nodeRange(narrowest)}))
	system := s.poolProperties("System")
	system["name"] = "system"
	put(azuresim.ClusterID(s.name, s.name), azuresim.Object{"identity": azuresim.Object{"type": "SystemAssigned"}, "properties": azuresim.Object{
		"dnsPrefix": s.name, "kubernetesVersion": kubernetesVersion, "agentPoolProfiles": []azuresim.Object{system},
		"networkProfile": azuresim.Object{"networkPlugin": "azure", "serviceCidr": "192.168.0.0/16", "dnsServiceIP": "192.168.0.10"},
	}})
	s.oracle.Planted(s.pool("system"), capzCluster, time.Now())
	for _, f := range files {
		for _, subnet := range f.subnets {
			put(s.subnet(subnet), withProperties(azuresim.Object{"addressPrefix": spareRange(subnet)}))
		}
		if slices.Contains(userPools, f.pool) {
			put(azuresim.PoolID(s.name, s.name, f.pool), withProperties(s.poolProperties("User")))
		}
	}
	s.outwait()
	s.check()
	return told
}
