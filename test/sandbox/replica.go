package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Launch is how a sandbox runs a program.
type Launch struct {
	Args, Env []string
	// ProcessGroup ends with the sandbox.
	ProcessGroup int
}

// ManagerConfig reaches the management cluster with the manager's permissions.
func (h Handle) ManagerConfig() (*rest.Config, error) {
	return loadConfig(h.KubeconfigOf(Manager))
}

// SpawnManager starts a manager that serves nothing, and takes server for its API server. Any process that has the
// handle may call it, and must then wait for the command. args follow, and so override, those of the first manager.
func (h Handle) SpawnManager(name Program, server string, args ...string) (*exec.Cmd, error) {
	err := clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{string(name): {Server: server}},
		Contexts:       map[string]*clientcmdapi.Context{string(name): {Cluster: string(name)}},
		CurrentContext: string(name),
	}, h.KubeconfigOf(name))
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(h.LogPath(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	how := h.ManagerLaunch
	cmd := exec.Command(h.ManagerPath, slices.Concat(how.Args, []string{"--webhook-port=-1", "--health-addr=0", "--diagnostics-address=0"}, args)...)
	cmd.Env = slices.Concat(how.Env, []string{"HOME=" + h.Dir, "TMPDIR=" + h.Dir, "KUBECONFIG=" + h.KubeconfigOf(name)})
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.Dir, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: how.ProcessGroup}
	return cmd, errors.Join(cmd.Start(), log.Close())
}
