package topology

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controllers/external"
	"sigs.k8s.io/cluster-api/core/reconcilers/topology/cluster/patches"
	"sigs.k8s.io/cluster-api/exp/topology/scope"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
)

// generate returns the fields of each object of the topology, and points the Cluster at them.
func (e *expansion) generate(ctx context.Context) ([]map[string]any, error) {
	blueprint := &scope.ClusterBlueprint{
		Topology: e.cluster.Spec.Topology, ClusterClass: e.class,
		ControlPlane: &scope.ControlPlaneBlueprint{}, MachinePools: map[string]*scope.MachinePoolBlueprint{},
	}
	state := &scope.ClusterState{Cluster: e.cluster, ControlPlane: &scope.ControlPlaneState{}, MachinePools: scope.MachinePoolsStateMap{}}
	if err := e.addCluster(blueprint, state); err != nil {
		return nil, err
	}
	for _, pool := range e.cluster.Spec.Topology.Workers.MachinePools {
		if err := e.addPool(blueprint, state, pool); err != nil {
			return nil, err
		}
	}
	if err := patches.NewEngine(contractReader{}, nil).Apply(ctx, blueprint, state); err != nil {
		return nil, fmt.Errorf("the patches of ClusterClass %s fail: %w", e.class.Name, err)
	}

	e.cluster.Labels = e.labels(e.cluster.Labels) // A rollout may select by those that Cluster API adds.
	e.cluster.Spec.InfrastructureRef = referenceTo(state.InfrastructureCluster)
	e.cluster.Spec.ControlPlaneRef = referenceTo(state.ControlPlane.Object)
	objects := []map[string]any{state.InfrastructureCluster.Object, state.ControlPlane.Object.Object}
	for _, pool := range state.MachinePools {
		machinePool, err := runtime.DefaultUnstructuredConverter.ToUnstructured(pool.Object)
		if err != nil {
			return nil, err
		}
		objects = append(objects, machinePool, pool.InfrastructureMachinePoolObject.Object)
	}
	return objects, nil
}

func (e *expansion) addCluster(blueprint *scope.ClusterBlueprint, state *scope.ClusterState) error {
	known, topology := cmp.Or(e.existing.Cluster, e.cluster).Spec, e.cluster.Spec.Topology
	var err error
	blueprint.InfrastructureClusterTemplate, state.InfrastructureCluster, err = e.instantiate(e.class.Spec.Infrastructure.TemplateRef,
		e.name(known.InfrastructureRef.Name, e.class.Spec.Infrastructure.Naming.Template, ""), nil)
	if err != nil {
		return err
	}
	blueprint.ControlPlane.Template, state.ControlPlane.Object, err = e.instantiate(e.class.Spec.ControlPlane.TemplateRef,
		e.name(known.ControlPlaneRef.Name, e.class.Spec.ControlPlane.Naming.Template, ""),
		labels.Merge(e.class.Spec.ControlPlane.Metadata.Labels, topology.ControlPlane.Metadata.Labels))
	if err != nil {
		return err
	}
	// Machines of a control plane are another provider's, so patches need not reach their template.
	e.class.Spec.ControlPlane.MachineInfrastructure = clusterv1.ControlPlaneClassMachineInfrastructureTemplate{}
	if replicas := topology.ControlPlane.Replicas; replicas != nil {
		if err := unstructured.SetNestedField(state.ControlPlane.Object.Object, int64(*replicas), "spec", "replicas"); err != nil {
			return err
		}
	}
	return unstructured.SetNestedField(state.ControlPlane.Object.Object, topology.Version, "spec", "version")
}

func (e *expansion) addPool(blueprint *scope.ClusterBlueprint, state *scope.ClusterState, pool clusterv1.MachinePoolTopology) error {
	classes := e.class.Spec.Workers.MachinePools
	class := classes[slices.IndexFunc(classes, func(class clusterv1.MachinePoolClass) bool { return class.Class == pool.Class })]
	known := e.existingPool(pool.Name)
	poolLabels := labels.Merge(labels.Merge(class.Metadata.Labels, pool.Metadata.Labels), labels.Set{clusterv1.ClusterTopologyMachinePoolNameLabel: pool.Name})
	annotations := labels.Merge(class.Metadata.Annotations, pool.Metadata.Annotations)

	parts, objects := &scope.MachinePoolBlueprint{}, &scope.MachinePoolState{}
	var err error
	parts.InfrastructureMachinePoolTemplate, objects.InfrastructureMachinePoolObject, err = e.instantiate(class.Infrastructure.TemplateRef,
		e.name(known.Spec.Template.Spec.InfrastructureRef.Name, "", pool.Name), labels.Set{clusterv1.ClusterTopologyMachinePoolNameLabel: pool.Name})
	if err != nil {
		return err
	}
	parts.BootstrapTemplate, objects.BootstrapObject, err = e.instantiate(class.Bootstrap.TemplateRef,
		e.name(known.Spec.Template.Spec.Bootstrap.ConfigRef.Name, "", pool.Name), nil)
	if err != nil {
		return err
	}
	if parts.BootstrapTemplate.GetKind() == standInKind {
		// Only its name is used, and the patch engine would copy and compare its metadata several times.
		objects.BootstrapObject.SetLabels(nil)
		objects.BootstrapObject.SetAnnotations(nil)
	}
	version := e.cluster.Spec.Topology.Version
	_, deferred := render.PoolInTopology(e.cluster, pool.Name)
	// Cluster API lowers no pool's version.
	if known.Name != "" && (deferred || render.Newer(known.Spec.Template.Spec.Version, version)) {
		version = known.Spec.Template.Spec.Version
	}
	objects.Object = &clusterv1.MachinePool{
		TypeMeta: metav1.TypeMeta{APIVersion: clusterv1.GroupVersion.String(), Kind: rules.MachinePoolKind},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: e.cluster.Namespace, Name: e.name(known.Name, class.Naming.Template, pool.Name),
			Labels: e.labels(poolLabels), Annotations: annotations,
		},
		Spec: clusterv1.MachinePoolSpec{
			ClusterName: e.cluster.Name, Replicas: pool.Replicas, FailureDomains: class.FailureDomains,
			Template: clusterv1.MachineTemplateSpec{Spec: clusterv1.MachineSpec{
				ClusterName: e.cluster.Name, Version: version,
				Bootstrap:         clusterv1.Bootstrap{ConfigRef: cmp.Or(known.Spec.Template.Spec.Bootstrap.ConfigRef, referenceTo(objects.BootstrapObject))},
				InfrastructureRef: referenceTo(objects.InfrastructureMachinePoolObject),
			}},
		},
	}
	if pool.FailureDomains != nil {
		objects.Object.Spec.FailureDomains = pool.FailureDomains
	}
	blueprint.MachinePools[pool.Class], state.MachinePools[pool.Name] = parts, objects
	return nil
}

// existingPool returns an empty MachinePool if the topology's pool has none yet.
func (e *expansion) existingPool(name string) *clusterv1.MachinePool {
	for _, pool := range e.existing.Pools {
		if pool.MachinePool != nil && pool.MachinePool.Labels[clusterv1.ClusterTopologyMachinePoolNameLabel] == name {
			return pool.MachinePool
		}
	}
	return &clusterv1.MachinePool{}
}

func (e *expansion) labels(others labels.Set) map[string]string {
	return labels.Merge(others, labels.Set{clusterv1.ClusterNameLabel: e.cluster.Name, clusterv1.ClusterTopologyOwnedLabel: ""})
}

// instantiate returns a copy of a template, and an object made from it.
func (e *expansion) instantiate(ref clusterv1.ClusterClassTemplateReference, name string, extra labels.Set) (template, object *unstructured.Unstructured, err error) {
	if template, err = e.template(ref); err != nil {
		return nil, nil, err
	}
	object, err = external.GenerateTemplate(&external.GenerateTemplateInput{
		Template: template, TemplateRef: ref.ToObjectReference(e.class.Namespace),
		Namespace: e.cluster.Namespace, Name: name, ClusterName: e.cluster.Name, Labels: e.labels(extra),
	})
	return template, object, err
}

// standInKind is the kind of the empty template that stands in for another provider's.
const standInKind = "OtherTemplate"

// template returns, for another provider's kind that the set lacks, an empty template that no patch selects.
func (e *expansion) template(ref clusterv1.ClusterClassTemplateReference) (*unstructured.Unstructured, error) {
	template := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": infrav1.GroupVersion.String(), "kind": standInKind,
		"spec": map[string]any{"template": map[string]any{"spec": map[string]any{}}},
	}}
	if found := e.set.Get(manifest.Key{Kind: ref.Kind, Namespace: e.class.Namespace, Name: ref.Name}); found != nil || isOurs(ref.Kind) {
		switch {
		case found == nil:
			return nil, fmt.Errorf("%s %s of ClusterClass %s is missing: name its file too", ref.Kind, ref.Name, e.class.Name)
		case found.Unfilled:
			return nil, errUnfilled
		}
		template.Object = runtime.DeepCopyJSON(found.Fields)
	}
	template.SetNamespace(e.class.Namespace)
	template.SetName(ref.Name)
	return template, nil
}

func referenceTo(object *unstructured.Unstructured) clusterv1.ContractVersionedObjectReference {
	return clusterv1.ContractVersionedObjectReference{APIGroup: object.GroupVersionKind().Group, Kind: object.GetKind(), Name: object.GetName()}
}

// contractReader answers the patch engine's only question, which is for the contract label of a control plane's CRD.
type contractReader struct {
	client.Client
}

func (contractReader) Get(_ context.Context, _ client.ObjectKey, definition client.Object, _ ...client.GetOption) error {
	definition.SetLabels(map[string]string{clusterv1.GroupVersion.String(): infrav1.GroupVersion.Version})
	return nil
}

func isOurs(kind string) bool {
	_, known := manifest.Kinds[kind]
	return known
}
