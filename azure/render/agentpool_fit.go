package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

// Difference is a setting that Azure fixed at creation, and that is now declared otherwise.
type Difference struct {
	// Field is a path such as spec.sku.
	Field string
	// Is and Declared are JSON, or "unset".
	Is, Declared string
}

func (d Difference) String() string {
	return fmt.Sprintf("%s is %s, not %s", d.Field, d.Is, d.Declared)
}

// Fit says how well an agent pool matches the settings that Azure fixes at creation.
type Fit struct {
	// Differences can only come of an edit to the manifests, or of taking over a pool that contradicts them.
	Differences []Difference
	// Extras counts the settings in which the agent pool differs from a new pool, although nobody asked for a change.
	Extras int
}

// PoolFit compares an agent pool with its manifests.
func (m Manifests) PoolFit(pool Pool, live LivePool) (Fit, error) {
	r, err := m.declaredPool(pool, live)
	if err != nil {
		return Fit{}, err
	}
	shapes := m.shapes(r, live.AgentPoolState)
	return Fit{Differences: shapes.differences(), Extras: shapes.extras()}, nil
}

// PoolMeaning returns what a pool's manifests ask of Azure, in two parts that ignore spelling: what is fixed at
// creation, and the rest. If its agent pools are known, the first part holds only what they differ in.
func (m Manifests) PoolMeaning(pool Pool) (fixed, rest map[string]string, err error) {
	r, err := m.declaredPool(pool, pool.Offline())
	if err != nil {
		return nil, nil, err
	}
	fixed, rest = map[string]string{}, map[string]string{"": resource.Canonical(r.ID)}
	fresh := m.shapes(r, AgentPoolState{})
	if len(pool.AgentPools) == 0 {
		for path, value := range fresh.defaults.With(fresh.declared) {
			fixed[path] = spelling(path, value)
		}
	}
	for _, agentPool := range pool.AgentPools {
		for _, difference := range m.shapes(r, agentPool).differences() {
			fixed[agentPool.Name+" "+difference.Field] = difference.Declared
		}
	}
	for path, value := range substantial(resource.SettingsOf(r.Off).With(r.Layers(false))).Without(fresh.paths...) {
		rest[path] = asJSON(value)
	}
	return fixed, rest, nil
}

// PoolSettings returns what the manifests say of an agent pool, with its patches, and what holds for one of our making
// where they are silent.
func (m Manifests) PoolSettings(pool Pool) (declared, otherwise resource.Settings) {
	r, _ := m.declaredPool(pool, pool.Offline()) // A patch that cannot be applied says nothing.
	return r.Declared(), resource.SettingsOf(r.Off).With(resource.SettingsOf(r.Defaults).Without(r.Unset...))
}

// Offline stands in for a read of Azure, so that subnets can be told apart in a network that no manifest describes.
func (p Pool) Offline() LivePool {
	live := LivePool{NodeSubnetID: "subnets/the cluster's"}
	for _, agentPool := range p.AgentPools {
		live.NodeSubnetID = cmp.Or(agentPool.text("/vnetSubnetReference/armId"), live.NodeSubnetID)
	}
	return live
}

// shapes holds four views of the settings that Azure fixes at creation.
type shapes struct {
	paths []string
	// declared are in the manifests now, and noted were when the agent pool was created or taken over.
	declared, noted resource.Settings
	// defaults are what a new pool gets where the manifests are silent.
	defaults resource.Settings
	// actual are the agent pool's. They are nil until it exists.
	actual resource.Settings
}

func (m Manifests) shapes(r resource.Resource, agentPool AgentPoolState) shapes {
	return m.shapesOf(r.Declared(), resource.SettingsOf(r.Defaults).Without(r.Unset...), agentPool)
}

func (m Manifests) shapesOf(declared, defaults resource.Settings, agentPool AgentPoolState) shapes {
	paths := fixedPaths(agentPool.windows() || declared["/osType"] == windowsOS)
	size, _ := cmp.Or(declared["/vmSize"], agentPool.Live["/vmSize"]).(string)
	if isVirtualMachines(declared, agentPool) {
		// AKS exchanges such VMs for another size itself, and keeps the size of their disks.
		sizes, _ := sizesIn(agentPool.Live)
		paths, size = slices.DeleteFunc(paths, func(path string) bool { return path == "/vmSize" }), cmp.Or(sizes...)
	}
	implied := azureDefaults.With(resource.Settings{"/maxPods": m.defaultMaxPods(declared, defaults), "/osDiskSizeGB": DefaultOSDiskSizeGB(size)})
	maps.DeleteFunc(implied, func(path string, _ any) bool { return !resource.WithinAny(path, paths) })
	s := shapes{
		paths: paths, declared: substantial(declared.Only(paths...)), noted: agentPool.Notes.Declared,
		defaults: implied.With(defaults.Only(paths...)),
	}
	if agentPool.exists() {
		s.actual = implied.With(substantial(agentPool.Sent).With(substantial(agentPool.Live)).Only(paths...))
	}
	return s
}

func (m Manifests) defaultMaxPods(declared, defaults resource.Settings) int {
	switch spec := m.ControlPlane.Spec; {
	case m.Overlay(), spec.NetworkPlugin == "none":
		return 250
	case spec.NetworkPlugin == infrav1.PluginKubenet, len(declared.Only("/podSubnetReference"))+len(defaults.Only("/podSubnetReference")) > 0:
		return 110
	}
	return 30
}

// differences looks only at settings that are declared, or were: the others are Azure's, or an earlier release's.
func (s shapes) differences() []Difference {
	var found []Difference
	for _, path := range s.noted.With(s.declared).Paths() {
		want, declared := s.declared[path]
		if !declared {
			want = s.defaults[path]
		}
		asNoted := s.noted[path] != nil && sameSetting(path, s.noted[path], want)
		if s.actual != nil && !asNoted && !sameSetting(path, s.actual[path], want) {
			found = append(found, Difference{Field: fixedField(path), Is: asJSON(s.actual[path]), Declared: asJSON(want)})
		}
	}
	return found
}

// satisfied returns the declared settings that the agent pool has, or will be created with.
func (s shapes) satisfied() resource.Settings {
	met := resource.Settings{}
	for path, value := range s.declared {
		if s.actual == nil || sameSetting(path, s.actual[path], value) {
			met[path] = value
		}
	}
	return met
}

func (s shapes) extras() int {
	count, fresh := 0, s.defaults.With(s.declared)
	for path, value := range s.actual {
		if !sameSetting(path, value, fresh[path]) {
			count++
		}
	}
	return count
}
