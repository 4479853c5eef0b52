package aso

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/Azure/azure-service-operator/v2/pkg/common/annotations"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/capaks/cluster-api-provider-aks/azure/kinds"
)

func TestTheTestedVersionIsTheOneThatIsPinnedAndDocumented(t *testing.T) {
	for path, text := range map[string]string{
		"../../go.mod":                         "azure-service-operator/v2 " + TestedVersion + "\n",
		"../../docs/upgrading-the-provider.md": "| " + TestedVersion + " |",
		"../../config/aso/webhook.yaml":        "- " + BundledService + ".",
	} {
		content, err := os.ReadFile(path)
		assert.NilError(t, err)
		assert.Check(t, cmp.Contains(string(content), text), path)
	}
}

// clusterCRD has the versions old and new, of which new is the storage version.
func clusterCRD(service string, stored []string) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "managedclusters.containerservice.azure.com", ResourceVersion: "7"}}
	crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	crd.Spec.Versions, crd.Status.StoredVersions = []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "old"}, {Name: "new", Storage: true}}, stored
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Webhook: &apiextensionsv1.WebhookConversion{
		ClientConfig: &apiextensionsv1.WebhookClientConfig{Service: &apiextensionsv1.ServiceReference{Name: service}},
	}}
	return crd
}

// serveCRD returns a real client of a server that has one CRD. It takes one patch, which must drop the version old and no more.
func serveCRD(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) client.WithWatch {
	body, err := json.Marshal(crd)
	assert.NilError(t, err)
	answer := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}
	at, routes := "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"+crd.Name, http.NewServeMux()
	routes.HandleFunc("GET "+at, answer)
	routes.HandleFunc("PATCH "+at+"/status", func(w http.ResponseWriter, r *http.Request) {
		patch, _ := io.ReadAll(r.Body)
		assert.Check(t, cmp.Equal(string(patch), `{"metadata":{"resourceVersion":"7"},"status":{"storedVersions":["new"]}}`))
		assert.Check(t, json.Unmarshal(patch, crd))
		answer(w, r)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(VersionsOf(kinds.Cluster)[0], meta.RESTScopeNamespace)
	mapper.Add(crd.GroupVersionKind(), meta.RESTScopeRoot)
	c, err := client.NewWithWatch(&rest.Config{Host: server.URL}, client.Options{Scheme: MigrationScheme(), Mapper: mapper})
	assert.NilError(t, err)
	return c
}

func TestACRDsSchemaIsNotDecoded(t *testing.T) {
	const fields = 5000
	crd, properties := clusterCRD(BundledService, []string{"new"}), map[string]apiextensionsv1.JSONSchemaProps{}
	for i := range fields {
		properties[strconv.Itoa(i)] = apiextensionsv1.JSONSchemaProps{Type: "string"}
	}
	crd.Spec.Versions[1].Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Properties: properties}}
	server := serveCRD(t, crd)
	allocations := testing.AllocsPerRun(1, func() { assert.NilError(t, MigrateStorage(t.Context(), server, kinds.Cluster)) })
	assert.Check(t, allocations < fields, "%v allocations", allocations)
}

func TestStoredVersionsAreDroppedOnlyOnceEveryObjectIsStoredAgain(t *testing.T) {
	both, all := []string{"old", "new"}, []string{"new/first {}", "new/second {}"}
	for name, c := range map[string]struct {
		service       string
		stored        []string
		answer        error
		patches, want []string
	}{
		"an older version":        {service: BundledService, stored: both, patches: all, want: []string{"new"}},
		"an object that has gone": {service: BundledService, stored: both, answer: apierrors.NewNotFound(schema.GroupResource{}, ""), patches: all, want: []string{"new"}},
		"a patch that is refused": {service: BundledService, stored: both, answer: errors.New("no"), patches: all[:1], want: both},
		"nothing to migrate":      {service: BundledService, stored: []string{"new"}, want: []string{"new"}},
		"a CRD of the user's ASO": {service: "azureserviceoperator-webhook-service", stored: both, want: both},
	} {
		t.Run(name, func(t *testing.T) {
			crd := clusterCRD(c.service, c.stored)
			var patches []string
			server := interceptor.NewClient(serveCRD(t, crd), interceptor.Funcs{
				List: func(_ context.Context, _ client.WithWatch, list client.ObjectList, options ...client.ListOption) error {
					page, name := list.(*metav1.PartialObjectMetadataList), new(client.ListOptions).ApplyOptions(options).Continue
					if name == "" {
						name, page.Continue = "first", "second"
					}
					page.Items = []metav1.PartialObjectMetadata{{ObjectMeta: metav1.ObjectMeta{Name: name}}}
					return nil
				},
				Patch: func(_ context.Context, _ client.WithWatch, o client.Object, patch client.Patch, _ ...client.PatchOption) error {
					data, _ := patch.Data(o)
					patches = append(patches, o.GetObjectKind().GroupVersionKind().Version+"/"+o.GetName()+" "+string(data))
					return c.answer
				},
			})

			err := MigrateStorage(t.Context(), server, kinds.Cluster)
			assert.Check(t, errors.Is(err, client.IgnoreNotFound(c.answer)), "%v", err)
			assert.DeepEqual(t, patches, c.patches)
			assert.DeepEqual(t, crd.Status.StoredVersions, c.want)
		})
	}
}

func TestAnObjectOfAnOlderVersionIsSavedOnceInTodaysAtSkip(t *testing.T) {
	stable, preview := VersionsOf(kinds.AgentPool)[0].Version, VersionsOf(kinds.AgentPool)[1].Version
	const oldPreview = `{"apiVersion": "containerservice.azure.com/v1old", "kind": "ManagedClustersAgentPool", "spec": {}}`
	for name, c := range map[string]struct {
		record, preview string
		want            []string
	}{
		"today's":           {record: `"writtenIn": "` + stable + `"`},
		"an older one":      {record: `"writtenIn": "v1old"`, want: []string{stable}},
		"an older preview":  {record: `"writtenIn": "v1old"`, preview: oldPreview, want: []string{preview}},
		"one that is armed": {record: `"writtenIn": "v1old", "attempt": {"armed": true}`},
	} {
		t.Run(name, func(t *testing.T) {
			scheme := runtime.NewScheme()
			assert.NilError(t, errors.Join(kinds.AddToScheme(scheme), clusterv1.AddToScheme(scheme)))
			pool := poolWith(`{"version": 2, "origin": "created", "owner": {"namespace": "team", "uid": "owner"}, `+c.record+`}`, annotations.ReconcilePolicySkip, succeeded)
			pool.Name, pool.Finalizers, pool.Annotations[previewAnnotation] = "web", []string{finalizer}, c.preview
			pool.OwnerReferences[0].APIVersion, pool.OwnerReferences[0].Kind = clusterv1.GroupVersion.String(), "MachinePool"
			var versions []string
			server := fake.NewClientBuilder().WithScheme(scheme).WithObjects(pool).WithInterceptorFuncs(interceptor.Funcs{
				Patch: func(ctx context.Context, c client.WithWatch, o client.Object, patch client.Patch, _ ...client.PatchOption) error {
					kind, err := c.GroupVersionKindFor(o)
					data, _ := patch.Data(o)
					versions = append(versions, kind.Version)
					assert.Check(t, !strings.Contains(string(data), `"spec":`), "the spec stays, and so does the generation: %s", data)
					return errors.Join(err, c.Patch(ctx, pool, patch))
				},
			}).Build()
			store, owner := Store{Client: server, Operators: &sync.Map{}}, Owner{Object: &clusterv1.MachinePool{ObjectMeta: metav1.ObjectMeta{Namespace: "team", UID: "owner"}}}
			for range 2 {
				_, err := store.Repair(t.Context(), owner, owner.Read(pool.DeepCopy()))
				assert.NilError(t, err)
			}
			assert.DeepEqual(t, versions, c.want)
			assert.Equal(t, policyOf(pool), annotations.ReconcilePolicySkip)
		})
	}
}
