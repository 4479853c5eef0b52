// Package convert writes manifests for clusters and pools that are described in another form, or that only Azure
// knows. Whatever it cannot carry over, it names.
package convert

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
	"github.com/capaks/cluster-api-provider-aks/azure/rules"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/input"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/manifest"
	"github.com/capaks/cluster-api-provider-aks/cmd/capaks/internal/topology"
)

// Options are what the source does not say. Each may be empty.
type Options struct {
	Cluster, Namespace, Identity, SubscriptionID string
}

// Result is manifests, and what their user must know.
type Result struct {
	YAML  string
	Notes input.Problems
}

// blank is a value that only the user can give. It is written as a clusterctl variable.
type blank struct {
	variable, meaning string
	// sample stands in for it while the rest is checked.
	sample string
}

const sampleGUID = "00000000-0000-0000-0000-000000000000"

var (
	subscriptionBlank = blank{"AZURE_SUBSCRIPTION_ID", "the subscription, or pass --subscription", sampleGUID}
	identityBlank     = blank{"CLUSTER_IDENTITY_NAME", "the name of an AzureClusterIdentity, or pass --identity", "identity"}
	poolNameBlank     = blank{"POOL_NAME", "the pool's name", "pool"}
	versionBlank      = blank{"KUBERNETES_VERSION", "a full Kubernetes version from `az aks get-versions`, with a leading v", "v1.34.2"}
	sshKeyBlank       = blank{"AZURE_SSH_PUBLIC_KEY_B64", "a base64-encoded OpenSSH public key", ""}
	clientIDBlank     = blank{"AZURE_SERVICE_PRINCIPAL_CLIENT_ID", "the client ID of the cluster's service principal", sampleGUID}
	secretBlank       = blank{"AZURE_SERVICE_PRINCIPAL_SECRET_NAME", "the Secret that holds that principal's password under the key clientSecret", "secret"}
)

// output gathers objects and notes.
type output struct {
	Options
	objects []fields
	notes   input.Problems
	blanks  map[string]blank
}

// or returns a value or, if it is empty, a variable.
func (o *output) or(value string, b blank) string {
	if value != "" {
		return value
	}
	if o.blanks == nil {
		o.blanks = map[string]blank{}
	}
	o.blanks["${"+b.variable+"}"] = b
	return "${" + b.variable + "}"
}

func (o *output) note(d *input.Document, path, format string, args ...any) {
	o.notes = append(o.notes, d.Problemf(path, format, args...).AsWarning())
}

// noteAll names several fields that are not converted for one reason, if there are any.
func (o *output) noteAll(d *input.Document, reason string, paths []string) {
	if len(paths) > 0 {
		o.note(d, "", "%s: %s", reason, strings.Join(slices.Sorted(slices.Values(paths)), ", "))
	}
}

// noter names a field of the source that is not converted as it stands.
type noter func(path, format string, args ...any)

func (o *output) noterOf(d *input.Document) noter {
	return func(path, format string, args ...any) { o.note(d, path, format, args...) }
}

// fail reports what keeps a document from being converted.
func (o *output) fail(d *input.Document, path, format string, args ...any) {
	o.notes = append(o.notes, d.Problemf(path, format, args...))
}

// unknownSubscription stands in IDs for a subscription that the user has yet to fill in.
const unknownSubscription = "ffffffff-ffff-4fff-bfff-ffffffffffff"

// merge adds all that another output has.
func (o *output) merge(other *output) {
	o.objects, o.notes = append(o.objects, other.objects...), append(o.notes, other.notes...)
	for _, b := range other.blanks {
		o.or("", b)
	}
}

// blankOutSubscription leaves a subscription that is not known for the user to fill in.
func (o *output) blankOutSubscription() {
	for i, object := range o.objects {
		o.objects[i] = withStrings(object, func(text string) string {
			if !strings.Contains(text, unknownSubscription) {
				return text
			}
			return strings.ReplaceAll(text, unknownSubscription, o.or("", subscriptionBlank))
		}).(fields)
	}
}

func nameOf(object fields) string {
	return textOf(object["metadata"].(fields)["name"])
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// objectName turns an Azure name into a Kubernetes one.
func objectName(azureName string) string {
	return strings.Trim(notInNames.ReplaceAllString(strings.ToLower(azureName), "-"), "-")
}

func (o *output) add(kind, name string, spec fields) {
	object := fields{"apiVersion": manifest.Kinds[kind].GroupVersion().String(), "kind": kind, "metadata": fields{"name": name}}
	put(object, "metadata.namespace", o.Namespace)
	put(object, "spec", spec)
	o.objects = append(o.objects, object)
}

func referenceTo(kind, name string) fields {
	return fields{"apiGroup": infrav1.GroupVersion.Group, "kind": kind, "name": name}
}

// addCluster takes a control plane's spec, in which clusterNetwork stands for the Cluster's.
func (o *output) addCluster(name string, spec fields) {
	spec = maps.Clone(spec)
	cluster := fields{
		"controlPlaneRef":   referenceTo(infrav1.AzureManagedControlPlaneKind, name),
		"infrastructureRef": referenceTo(infrav1.AzureManagedClusterKind, name),
	}
	put(cluster, "clusterNetwork", pop(spec, "clusterNetwork"))
	spec["identityRef"] = fields{"kind": infrav1.AzureClusterIdentityKind, "name": o.or(o.Identity, identityBlank)}
	o.add(rules.ClusterKind, name, cluster)
	o.add(infrav1.AzureManagedClusterKind, name, nil)
	o.add(infrav1.AzureManagedControlPlaneKind, name, spec)
}

// pool is a pool's spec, and the part that goes in its MachinePool.
type pool struct {
	spec     fields
	replicas any
	version  string
}

func (o *output) addPool(cluster string, p pool) {
	name := cluster + "-" + textOf(p.spec["name"])
	machinePool := fields{"clusterName": cluster, "template": fields{"spec": fields{
		"clusterName":       cluster,
		"bootstrap":         fields{"dataSecretName": ""},
		"infrastructureRef": referenceTo(infrav1.AzureManagedMachinePoolKind, name),
	}}}
	put(machinePool, "replicas", p.replicas)
	put(machinePool, "template.spec.version", p.version)
	o.add(rules.MachinePoolKind, name, machinePool)
	o.add(infrav1.AzureManagedMachinePoolKind, name, p.spec)
}

func (o *output) text() (string, error) {
	documents := make([]string, len(o.objects))
	for i, object := range o.objects {
		encoded, err := yaml.Marshal(object)
		if err != nil {
			return "", err
		}
		documents[i] = string(encoded)
	}
	return strings.Join(documents, "---\n"), nil
}

// check reads the objects back as validate would, with samples in the blanks.
func (o *output) check(ctx context.Context) (*manifest.Set, input.Problems, error) {
	documents := make([]*input.Document, len(o.objects))
	for i, object := range o.objects {
		text := resource.JSON(object)
		for variable, b := range o.blanks {
			text = strings.ReplaceAll(text, variable, b.sample)
		}
		documents[i] = input.DocumentOf(nil)
		if err := json.Unmarshal([]byte(text), &documents[i].Fields); err != nil {
			return nil, nil, err
		}
	}
	set, invalid := manifest.Load(ctx, documents, cmp.Or(o.Namespace, "default"))
	invalid = append(invalid, topology.Expand(ctx, set, &manifest.Set{})...)
	findings := set.Check()
	return set, slices.Concat(invalid, findings.All()), nil
}

func (o *output) result(ctx context.Context) (Result, error) {
	withholdCredentials(o.objects, func(name, meaning string) string {
		return o.or("", blank{variable: name, meaning: meaning, sample: "sample"})
	})
	set, problems, err := o.check(ctx)
	if err != nil {
		return Result{}, err
	}
	findings := manifest.Findings{}
	for _, cluster := range set.Clusters() {
		findings.CheckCreation(cluster)
	}
	notes := o.notes.Sorted()
	for _, problem := range append(problems, findings.All()...) {
		if !problem.Warning {
			notes = append(notes, input.Problem{Object: problem.Object, Field: problem.Field, Message: "correct this before applying: " + problem.Message, Warning: true})
		}
	}
	header := ""
	for _, variable := range slices.Sorted(maps.Keys(o.blanks)) {
		b := o.blanks[variable]
		notes = append(notes, input.Problem{Message: "fill in " + variable + " with " + b.meaning, Warning: true})
		header += "# Fill in " + b.variable + " before applying.\n"
	}
	text, err := o.text()
	return Result{YAML: header + text, Notes: notes}, err
}
