package e2e

import (
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// kubectl runs against the management cluster, and returns its output.
func kubectl(args ...string) string {
	GinkgoHelper()
	return outputOf(box.Command(ctx, "kubectl", args...))
}

// kubectlWith is kubectl with manifests as its --filename.
func kubectlWith(manifests string, args ...string) {
	GinkgoHelper()
	cmd := box.Command(ctx, "kubectl", append(args, "--filename=-")...)
	cmd.Stdin = strings.NewReader(manifests)
	outputOf(cmd)
}

// clusterctl runs against the management cluster, and returns its output.
func clusterctl(args ...string) string {
	GinkgoHelper()
	return outputOf(box.Command(ctx, "clusterctl", args...))
}

// Generate has clusterctl fill in a template with the fixture's names, and with variables as NAME=value.
func (c *fixture) Generate(template string, variables ...string) string {
	GinkgoHelper()
	cmd := box.Command(ctx, "clusterctl", "generate", "yaml", "--from", template)
	cmd.Env = append(cmd.Env,
		"CLUSTER_NAME="+c.Name,
		"CLUSTER_IDENTITY_NAME="+c.Identity.Name,
		"AZURE_CLIENT_ID_USER_ASSIGNED_IDENTITY="+c.Principal.ClientID,
		"KUBERNETES_VERSION="+initialVersion)
	cmd.Env = append(cmd.Env, variables...)
	return outputOf(cmd)
}

// outputOf runs a command that must succeed, and returns its standard output.
func outputOf(cmd *exec.Cmd) string {
	GinkgoHelper()
	var errors strings.Builder
	cmd.Stderr = &errors
	output, err := cmd.Output()
	Expect(err).NotTo(HaveOccurred(), "%s\n%s%s", cmd, output, &errors)
	return string(output)
}
