package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// janitorScript waits for its input to end, as it does when this process ends in any way. It then
// removes the sandbox's folder and kills its own process group, which every program joins.
const janitorScript = `read -r _; rm -rf "$1" || rm -rf "$1"; kill -s KILL 0`

var errStopped = errors.New("the sandbox was stopped")

// launch says how to run a program.
type launch struct {
	binary string
	args   []string
	env    []string
	// asShipped programs are measured, so their runtime is left as it is.
	asShipped bool
	// ready returns nil once the program is serving.
	ready func(context.Context) error
}

type process struct {
	cmd *exec.Cmd
	// exited ends with the process; its cause has the end of the log.
	exited context.Context
	// vital is set while the process's exit would mean that the sandbox has failed.
	vital atomic.Bool
}

// supervisor runs a sandbox's programs, and sees that none outlives this process.
type supervisor struct {
	dir     string
	logPath func(Program) string
	janitor *exec.Cmd
	leash   io.Closer

	alive context.Context
	fail  context.CancelCauseFunc

	mu        sync.Mutex
	launches  map[Program]launch
	processes map[Program]*process
	ports     []io.Closer
}

func newSupervisor(dir string, logPath func(Program) string) (*supervisor, error) {
	janitor := exec.Command("/bin/sh", "-c", janitorScript, "sandbox-janitor", dir)
	janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	leash, err := janitor.StdinPipe()
	if err != nil {
		return nil, err
	}
	s := &supervisor{
		dir: dir, logPath: logPath, janitor: janitor, leash: leash,
		launches: map[Program]launch{}, processes: map[Program]*process{},
	}
	s.alive, s.fail = context.WithCancelCause(context.Background())
	return s, janitor.Start()
}

// adopt makes a command that is yet to start die with the sandbox.
func (s *supervisor) adopt(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: s.janitor.Process.Pid}
}

// add runs a new program, and waits until it is ready.
func (s *supervisor) add(ctx context.Context, program Program, how launch) error {
	s.mu.Lock()
	s.launches[program] = how
	s.mu.Unlock()
	return s.start(ctx, program, nil)
}

func (s *supervisor) start(ctx context.Context, program Program, extraArgs []string) error {
	p, ready, err := s.spawn(program, extraArgs)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.exited, cancel)()

	err = until(ctx, ready)
	p.vital.Store(err == nil)
	if p.exited.Err() != nil {
		return context.Cause(p.exited)
	}
	if err != nil {
		s.signal(program, syscall.SIGKILL)
		return fmt.Errorf("%s did not become ready: %w\n%s", program, err, logTail(s.logPath(program)))
	}
	return nil
}

func (s *supervisor) spawn(program Program, extraArgs []string) (*process, func(context.Context) error, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.alive.Err() != nil {
		return nil, nil, context.Cause(s.alive)
	}
	how, ok := s.launches[program]
	if !ok {
		return nil, nil, fmt.Errorf("the sandbox has no program called %q", program)
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if previous := s.processes[program]; previous == nil {
		flags |= os.O_TRUNC
	} else if previous.exited.Err() == nil {
		return nil, nil, fmt.Errorf("%s is already running", program)
	}
	log, err := os.OpenFile(s.logPath(program), flags, 0o644)
	if err != nil {
		return nil, nil, err
	}
	defer log.Close() //nolint:errcheck // Only the program writes to it.

	cmd := exec.Command(how.binary, slices.Concat(how.args, extraArgs)...)
	cmd.Env = append([]string{"HOME=" + s.dir, "TMPDIR=" + s.dir}, how.env...)
	if !how.asShipped {
		// A lazier garbage collector trades memory for CPU, which is scarcer on a test machine.
		cmd.Env = append(cmd.Env, "GOGC=200")
	}
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, log, log
	s.adopt(cmd)
	if err := cmd.Start(); err != nil {
		return nil, nil, fmt.Errorf("running %s: %w", program, err)
	}

	exited, exit := context.WithCancelCause(context.Background())
	p := &process{cmd: cmd, exited: exited}
	s.processes[program] = p
	go func() {
		_ = cmd.Wait() // The state says the same.
		err := fmt.Errorf("%s ended (%s):\n%s", program, cmd.ProcessState, logTail(s.logPath(program)))
		exit(err)
		if p.vital.Load() {
			s.fail(err)
		}
	}()
	return p, how.ready, nil
}

// signal ends a program and waits for it. Like a kubelet, it kills one that takes too long.
func (s *supervisor) signal(program Program, signal syscall.Signal) {
	s.mu.Lock()
	p := s.processes[program]
	s.mu.Unlock()
	if p == nil {
		return
	}
	p.vital.Store(false)
	// Signalling fails only if the process has already ended.
	_ = p.cmd.Process.Signal(signal)
	select {
	case <-p.exited.Done():
	case <-time.After(30 * time.Second):
		_ = p.cmd.Process.Kill()
		<-p.exited.Done()
	}
}

func (s *supervisor) close() {
	s.fail(errStopped)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.processes {
		_ = p.cmd.Process.Kill()
	}
	for _, p := range s.processes {
		<-p.exited.Done()
	}
	_ = s.leash.Close()
	_ = s.janitor.Wait() // It ends by killing itself.
	for _, port := range s.ports {
		_ = port.Close()
	}
}

// until repeats check until it passes. If ctx ends first, the error includes the last failure.
func until(ctx context.Context, check func(context.Context) error) error {
	for {
		err := check(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", ctx.Err(), err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func logTail(path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	return strings.Join(lines[max(0, len(lines)-25):], "\n")
}
