package sandbox

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

// WriteEnv writes a file for a shell to source, and returns its path. It holds Variables and puts the
// tools on PATH. The proxy settings stay inside the tools' wrappers, so other programs work as before.
func (h Handle) WriteEnv() (string, error) {
	script := exports(environment(h.Variables())) + "export PATH=" + quote(h.path("bin")) + `:"$PATH"` + "\n"
	// Renamed into place, as scripts take its appearance to mean that all is ready.
	if err := writeFile(h.path("env.partial"), []byte(script)); err != nil {
		return "", err
	}
	return h.path("env"), os.Rename(h.path("env.partial"), h.path("env"))
}

// writeWrappers writes a script for each tool that points it at the simulator.
func (s *Sandbox) writeWrappers() error {
	type wrapper struct {
		binary string
		env    []string
	}
	for name, w := range map[string]wrapper{
		"kubectl":    {s.binaries[toolchain.Kubectl.Name], []string{"KUBECACHEDIR=" + s.path("cache")}},
		"clusterctl": {s.binaries[toolchain.Clusterctl.Name], s.clusterctlEnvironment()},
		"capaks":     {s.path("built", "capaks"), []string{"AZURE_FEDERATED_TOKEN_FILE=" + s.path("azure", "token")}},
	} {
		if _, err := os.Stat(w.binary); err != nil {
			continue // capaks is optional
		}
		script := fmt.Sprintf("#!/bin/sh\nunset NO_PROXY no_proxy\n%sexec %s \"$@\"\n", exports(append(s.azureEnvironment(), w.env...)), quote(w.binary))
		if err := os.WriteFile(s.ToolPath(name), []byte(script), 0o700); err != nil {
			return err
		}
	}
	return nil
}

func exports(env []string) string {
	var script strings.Builder
	for _, entry := range slices.Sorted(slices.Values(env)) {
		name, value, _ := strings.Cut(entry, "=")
		fmt.Fprintf(&script, "export %s=%s\n", name, quote(value))
	}
	return script.String()
}

func quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
