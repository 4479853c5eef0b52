package render_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"gotest.tools/v3/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/render"
)

// documents reads a file of testdata/clusters.
func documents(t *testing.T, name string) []*unstructured.Unstructured {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "clusters", name))
	assert.NilError(t, err)
	var all []*unstructured.Unstructured
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
		document := &unstructured.Unstructured{}
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, document)
	}
}

// manifestsOf pairs the nth MachinePool with the nth AzureManagedMachinePool.
func manifestsOf(t *testing.T, documents []*unstructured.Unstructured) render.Manifests {
	t.Helper()
	scheme := runtime.NewScheme()
	assert.NilError(t, errors.Join(clusterv1.AddToScheme(scheme), infrav1.AddToScheme(scheme)))

	var m render.Manifests
	var machinePools []*clusterv1.MachinePool
	for _, document := range documents {
		object, err := scheme.New(document.GroupVersionKind())
		assert.NilError(t, err)
		assert.NilError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(document.Object, object, true))
		switch object := object.(type) {
		case *clusterv1.MachinePool:
			machinePools = append(machinePools, object)
		case *infrav1.AzureManagedMachinePool:
			m.Pools = append(m.Pools, render.Pool{Infra: object})
		default:
			for field, value := range reflect.ValueOf(&m).Elem().Fields() {
				if field.Type == reflect.TypeOf(object) {
					value.Set(reflect.ValueOf(object))
				}
			}
		}
	}
	for i, machinePool := range machinePools {
		m.Pools[i].MachinePool = machinePool
	}
	return m
}
