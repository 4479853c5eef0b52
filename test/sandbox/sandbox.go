package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/capaks/cluster-api-provider-aks/hack/repository"
	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
)

// Options adjusts a sandbox. The zero value is a good one.
type Options struct {
	// Progress hears of builds and start-up. By default it is standard error.
	Progress io.Writer
	// Dir must not exist. The sandbox keeps its files there, and removes it when it ends.
	// By default it is a temporary folder.
	Dir string
	// LogDir is a folder for logs that are to outlive the sandbox.
	LogDir string
	// AuditLog makes the management cluster record every write, and the manager's reads, in LogPath(Audit).
	AuditLog bool

	// Release is a folder infrastructure-aks/<version> to install in place of a release of the checkout.
	Release string
	// Manager is a manager binary to run in place of one built from the checkout.
	Manager string
	// ManagerArgs follow, and so override, the arguments in the manager's Deployment.
	ManagerArgs []string
	// Variables are given to "clusterctl init", as CAPAKS_LOG_LEVEL might be.
	Variables map[string]string
	// ASOSyncPeriod is how often ASO resyncs each resource. By default it is the release's, which no test outlasts.
	ASOSyncPeriod time.Duration
	// CLI also builds capaks, if the checkout has it.
	CLI bool
	// Kubeadm also builds and runs the kubeadm bootstrap provider, which a ClusterClass with pools needs.
	Kubeadm bool

	// CAPZCRDs is a file with the CRDs of cluster-api-provider-azure (CAPZ). With it, the sandbox starts with a stand-in for
	// CAPZ in place of the provider, which clusterctl can then install. See writeCAPZ.
	CAPZCRDs string

	// AzureSpeed is how fast the simulator works.
	AzureSpeed azuresim.Speed
	// WatchCache gives the API servers one, as in a real cluster. It has each write to an ASO object converted to
	// all of its versions, which pays only with a fleet, whose watches would otherwise each decode every event.
	WatchCache bool
	// SharedAzure is another sandbox's simulator, to use in place of a new one.
	SharedAzure *Azure
}

// Sandbox is a running sandbox, in the process that started it.
type Sandbox struct {
	Handle

	options   Options
	tools     *toolchain.Toolchain
	binaries  map[string]string
	providers []repository.Provider

	supervisor *supervisor
	authority  *authority
	services   *services
	client     client.Client

	mu       sync.Mutex
	cleanups []func()
}

// startTimeout is far above the usual time, for the sake of busy machines. Builds do not count.
const startTimeout = 5 * time.Minute

// Start builds whatever is missing, and returns a sandbox that is ready for clusters.
// ctx covers only the start: the sandbox runs until Stop, or until this process ends.
func Start(ctx context.Context, options Options) (*Sandbox, error) {
	options.Progress = cmp.Or[io.Writer](options.Progress, os.Stderr)
	s := &Sandbox{options: options}
	for _, step := range []func(context.Context) error{s.makeFolders, s.build, s.start} {
		if err := step(ctx); err != nil {
			s.Stop()
			return nil, fmt.Errorf("starting the sandbox: %w", err)
		}
	}
	return s, nil
}

// Stop ends every program and removes the sandbox's files. It may be called more than once.
func (s *Sandbox) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	s.cleanups = nil
}

// Alive returns a context that ends when the sandbox is stopped or one of its programs dies.
// In the second case, context.Cause gives the end of that program's log.
func (s *Sandbox) Alive() context.Context {
	return s.supervisor.alive
}

func (s *Sandbox) onStop(cleanup func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

func (s *Sandbox) makeFolders(context.Context) error {
	var err error
	if s.options.Dir == "" {
		s.Dir, err = os.MkdirTemp("", "capaks-sandbox-")
	} else if s.Dir, err = filepath.Abs(s.options.Dir); err == nil {
		err = os.Mkdir(s.Dir, 0o700)
	}
	if err != nil {
		return err
	}
	if s.LogDir, err = filepath.Abs(cmp.Or(s.options.LogDir, s.path("logs"))); err != nil {
		return errors.Join(err, os.Remove(s.Dir))
	}
	if s.supervisor, err = newSupervisor(s.Dir, s.LogPath); err != nil {
		return errors.Join(err, os.Remove(s.Dir))
	}
	s.onStop(s.supervisor.close)
	return errors.Join(os.MkdirAll(s.LogDir, 0o755), os.Mkdir(s.path("bin"), 0o700), os.Mkdir(s.path("built"), 0o700))
}

func (s *Sandbox) build(ctx context.Context) error {
	var err error
	if s.tools, err = toolchain.Open(s.options.Progress); err != nil {
		return err
	}
	if s.binaries, err = s.tools.BuildAll(ctx,
		toolchain.Kubectl, toolchain.Clusterctl, toolchain.Etcd, toolchain.KubeAPIServer,
		toolchain.KubeControllerManager, toolchain.ClusterAPI, toolchain.ASO,
	); err != nil {
		return err
	}
	if err := s.buildOwnPrograms(ctx); err != nil {
		return err
	}
	core, err := repository.ClusterAPI(ctx, s.tools)
	if err != nil {
		return err
	}
	ours := repository.InFolder(s.options.Release)
	if s.options.Release == "" {
		ours, err = repository.Release{}.Write(ctx, s.tools, s.path("repository"))
	}
	s.providers = []repository.Provider{core, ours}
	if err == nil && s.options.CAPZCRDs != "" {
		err = s.writeCAPZ(ours)
	}
	if err != nil || !s.options.Kubeadm {
		return err
	}
	if s.binaries[toolchain.KubeadmBootstrap.Name], err = s.tools.Build(ctx, toolchain.KubeadmBootstrap); err != nil {
		return err
	}
	kubeadm, err := repository.KubeadmBootstrap(ctx, s.tools)
	s.providers = append(s.providers, kubeadm)
	return err
}

func (s *Sandbox) buildOwnPrograms(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(s.tools.Root, "cmd", "capaks")); err == nil && s.options.CLI {
		s.binaries["capaks"] = s.path("built", "capaks")
		if err := s.tools.BuildLocal(ctx, "./cmd/capaks", s.binaries["capaks"]); err != nil {
			return err
		}
	}
	if s.options.Manager == "" {
		s.ManagerPath = s.path("built", "manager")
		return s.tools.BuildLocal(ctx, ".", s.ManagerPath)
	}
	var err error
	if s.ManagerPath, err = filepath.Abs(s.options.Manager); err != nil {
		return err
	}
	if _, err := exec.LookPath(s.ManagerPath); err != nil {
		return fmt.Errorf("the manager must be an executable file: %w", err)
	}
	return nil
}

func (s *Sandbox) start(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	defer context.AfterFunc(s.Alive(), cancel)()

	err := s.tools.Step("Starting the sandbox", func() error {
		etcd, err := s.startFoundations(ctx)
		if err != nil {
			return err
		}
		// Azure's side is not needed before the controllers run, so it starts beside the installation.
		group, groupCtx := errgroup.WithContext(ctx)
		group.Go(func() error { return s.startAzure(groupCtx, etcd) })
		group.Go(func() error { return s.startManagementCluster(groupCtx, etcd) })
		if err := group.Wait(); err != nil {
			return err
		}
		if err := s.WriteTools(s.binaries); err != nil {
			return err
		}
		if err := s.runDeployments(ctx); err != nil || s.options.CAPZCRDs != "" {
			return err
		}
		return s.createIdentity(ctx)
	})
	// A death explains a failure better than whichever step it interrupted.
	return cmp.Or(context.Cause(s.Alive()), err)
}

// startFoundations starts what the API servers need, and returns etcd's URL.
func (s *Sandbox) startFoundations(ctx context.Context) (string, error) {
	var err error
	if s.authority, err = newAuthority(s.path("ca.crt")); err != nil {
		return "", err
	}
	s.services = newServices(s.authority)
	s.onStop(s.services.close)
	return s.startEtcd(ctx)
}
