package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

// capaks runs the command-line tool, which must succeed, and returns its output.
func capaks(args ...string) string {
	GinkgoHelper()
	return outputOf(box.Command(ctx, "capaks", args...))
}

// YAML returns the fixture's objects as their author's file.
func (c *fixture) YAML() string {
	GinkgoHelper()
	var documents []string
	for _, object := range c.Objects() {
		kind, err := management.GroupVersionKindFor(object)
		Expect(err).NotTo(HaveOccurred())
		object = copyOf(object)
		object.GetObjectKind().SetGroupVersionKind(kind)
		document, err := yaml.Marshal(object)
		Expect(err).NotTo(HaveOccurred())
		documents = append(documents, string(document))
	}
	return strings.Join(documents, "---\n")
}

// fileOf returns the path of a file that lasts as long as the spec.
func fileOf(text string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "manifests.yaml")
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

// plan is what capaks plan says.
type plan struct {
	ExitCode int
	Changes  []struct{ Action, ID, SuccessorID string }
	Drift    []struct{ Resource, Path string }
	Checks   []struct{ Result, Message string }
	Problems []struct{ Message string }
}

func planOf(manifests string, args ...string) plan {
	GinkgoHelper()
	cmd := box.Command(ctx, "capaks", append([]string{"plan", "-o", "json", "-f", "-"}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(manifests), GinkgoWriter
	output, err := cmd.Output()
	GinkgoWriter.Printf("capaks plan %s\n%s", strings.Join(args, " "), output)
	p := plan{ExitCode: cmd.ProcessState.ExitCode()}
	Expect(json.Unmarshal(output, &p)).To(Succeed(), "%v", err)
	return p
}

// Actions returns the action for each Azure ID, in lower case.
func (p plan) Actions() map[string]string {
	actions := map[string]string{}
	for _, change := range p.Changes {
		actions[strings.ToLower(change.ID)] = change.Action
		if change.SuccessorID != "" {
			actions[strings.ToLower(change.SuccessorID)] = "create"
		}
	}
	return actions
}
