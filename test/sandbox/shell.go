package sandbox

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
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

// WriteTools writes, for kubectl, clusterctl and capaks, a script that points it at the simulator. binaries has
// their paths by name, and may lack some.
func (h Handle) WriteTools(binaries map[string]string) error {
	if err := errors.Join(
		writeFile(h.path("azure", "ca.crt"), h.Azure.CACert),
		writeFile(h.path("azure", "token"), []byte(h.Azure.FederatedToken)),
		os.MkdirAll(h.path("bin"), 0o700),
	); err != nil {
		return err
	}
	for name, env := range map[string][]string{
		"kubectl":    {"KUBECACHEDIR=" + h.path("cache")},
		"clusterctl": h.clusterctlEnvironment(),
		"capaks":     {"AZURE_FEDERATED_TOKEN_FILE=" + h.path("azure", "token")},
	} {
		if binaries[name] == "" {
			continue
		}
		script := fmt.Sprintf("#!/bin/sh\nunset NO_PROXY no_proxy\n%sexec %s \"$@\"\n", exports(append(h.azureEnvironment(), env...)), quote(binaries[name]))
		if err := os.WriteFile(h.ToolPath(name), []byte(script), 0o700); err != nil {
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
