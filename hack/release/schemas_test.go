package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"
)

const ourAPIVersion = "infrastructure.cluster.x-k8s.io/v1beta1"

// schemaChecker returns a function that checks a YAML document against one of the schemas of a release.
func schemaChecker(t *testing.T) func(file, document string) error {
	g, dir, compiler := NewWithT(t), t.TempDir(), jsonschema.NewCompiler()
	g.Expect(writeSchemas("../../config/crd/bases", dir)).To(Succeed())
	return func(file, document string) error {
		schema, err := compiler.Compile(filepath.Join(dir, file))
		g.Expect(err).NotTo(HaveOccurred())
		var value any
		g.Expect(yaml.Unmarshal([]byte(document), &value)).To(Succeed())
		return schema.Validate(value)
	}
}

// innermostVariable matches a variable of clusterctl whose default, if it has one, holds no other.
var innermostVariable = regexp.MustCompile(`\$\{(\w+)(?::=([^${}]*))?\}`)

// fillIn gives each variable its default, or else a value of the right type.
func fillIn(template string) string {
	for innermostVariable.MatchString(template) {
		template = innermostVariable.ReplaceAllStringFunc(template, func(variable string) string {
			switch parts := innermostVariable.FindStringSubmatch(variable); {
			case parts[2] != "":
				return parts[2]
			case strings.HasSuffix(parts[1], "_COUNT"):
				return "2"
			}
			return "example"
		})
	}
	return template
}

func TestSchemasAcceptTheTemplatesAndNoticeAnyMisspeltField(t *testing.T) {
	g, check := NewWithT(t), schemaChecker(t)
	paths, err := filepath.Glob("../../templates/*.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	ours := 0
	for _, path := range paths {
		template, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		for document := range strings.SplitSeq(fillIn(string(template)), "\n---\n") {
			g.Expect(check(allKindsFile, document)).To(Succeed(), path)
			var head struct{ APIVersion, Kind string }
			g.Expect(yaml.Unmarshal([]byte(document), &head)).To(Succeed())
			if head.APIVersion != ourAPIVersion {
				continue
			}
			ours++
			own := strings.ToLower(head.Kind) + "_v1beta1.json"
			g.Expect(check(own, document)).To(Succeed(), path)
			for _, file := range []string{allKindsFile, own} {
				g.Expect(check(file, document+"\nsepc: {}")).To(MatchError(ContainSubstring("'sepc' not allowed")), path)
			}
		}
	}
	g.Expect(ours).To(BeNumerically(">", len(paths)))
}

func TestSchemasJudgeEachField(t *testing.T) {
	check := schemaChecker(t)
	const pool = "apiVersion: " + ourAPIVersion + "\nkind: AzureManagedMachinePool\nmetadata: {name: a, labels: {any: thing}}\n"
	for name, c := range map[string]struct{ document, complaint string }{
		"a sound pool":            {pool + "spec: {mode: User, sku: x, nodeLabels: {any: thing}}", ""},
		"a misspelt field":        {pool + "spec: {mode: User, sku: x, osDiskSizeGb: 30}", "'osDiskSizeGb' not allowed"},
		"one in a list":           {pool + "spec: {mode: User, sku: x, taints: [{key: a, value: b, effect: NoSchedule, valeu: c}]}", "'valeu' not allowed"},
		"a wrong type":            {pool + "spec: {mode: User, sku: x, osDiskSizeGB: big}", "want integer"},
		"a wrong type in a map":   {pool + "spec: {mode: User, sku: x, nodeLabels: {spot: true}}", "want string"},
		"a value that is no mode": {pool + "spec: {mode: Worker, sku: x}", "must be one of"},
		"a quantity as a number":  {pool + "spec: {mode: User, sku: x, spotMaxPrice: -1}", ""},
		"a quantity as text":      {pool + `spec: {mode: User, sku: x, spotMaxPrice: "0.5"}`, ""},
		"a duration":              {pool + "spec: {mode: User, sku: x, timeouts: {create: 1h30m}}", ""},
		"a duration in days":      {pool + "spec: {mode: User, sku: x, timeouts: {create: 1d}}", "does not match pattern"},
		"a field that may be null": {
			"apiVersion: " + ourAPIVersion + "\nkind: AzureClusterIdentity\nspec: {type: WorkloadIdentity, clientID: a, tenantID: b, allowedNamespaces: null}", "",
		},
		"a misspelt field in one that may be null": {
			"apiVersion: " + ourAPIVersion + "\nkind: AzureClusterIdentity\nspec: {type: WorkloadIdentity, clientID: a, tenantID: b, allowedNamespaces: {lsit: []}}", "'lsit' not allowed",
		},
		"another provider's kind": {"apiVersion: " + ourAPIVersion + "\nkind: DockerCluster\nspec: {any: thing}", ""},
		"an empty document":       {"# Only a comment.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			want := Succeed()
			if c.complaint != "" {
				want = MatchError(ContainSubstring(c.complaint))
			}
			NewWithT(t).Expect(check(allKindsFile, c.document)).To(want)
		})
	}
}
