package sandbox

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"syscall"
)

// StopProgram asks a program to end, and waits until it has.
func (s *Sandbox) StopProgram(program Program) {
	s.supervisor.signal(program, syscall.SIGTERM)
}

// KillProgram ends a program with no warning, as a crash would.
func (s *Sandbox) KillProgram(program Program) {
	s.supervisor.signal(program, syscall.SIGKILL)
}

// StartProgram runs a stopped program again, and waits until it is ready. extraArgs follow, and so
// override, its usual arguments, for this run only. If the program exits instead, the error has the
// end of its log, and the sandbox carries on.
func (s *Sandbox) StartProgram(ctx context.Context, program Program, extraArgs ...string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	return s.supervisor.start(ctx, program, extraArgs)
}

// RestartProgram is StopProgram, then StartProgram.
func (s *Sandbox) RestartProgram(ctx context.Context, program Program, extraArgs ...string) error {
	s.StopProgram(program)
	return s.StartProgram(ctx, program, extraArgs...)
}

// AddManager runs one more manager, under a name of its own, and returns the URL of its metrics. args follow, and so
// override, those of the first manager, which goes on serving the webhooks.
func (s *Sandbox) AddManager(ctx context.Context, name Program, args ...string) (string, error) {
	var webhookPort, healthPort, metricsPort int
	if err := s.supervisor.reservePorts(&webhookPort, &healthPort, &metricsPort); err != nil {
		return "", err
	}
	s.supervisor.mu.Lock()
	how := s.supervisor.launches[Manager]
	s.supervisor.mu.Unlock()
	how.args = slices.Concat(how.args, []string{
		fmt.Sprint("--webhook-port=", webhookPort), "--health-addr=" + loopback(healthPort), "--diagnostics-address=" + loopback(metricsPort),
	}, args)
	how.ready = func(ctx context.Context) error {
		return answersOK(ctx, http.DefaultClient, "http://"+loopback(healthPort)+"/readyz")
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	return "http://" + loopback(metricsPort) + "/metrics", s.supervisor.add(ctx, name, how)
}

// ProcessID returns that of a program's latest run.
func (s *Sandbox) ProcessID(program Program) int {
	s.supervisor.mu.Lock()
	defer s.supervisor.mu.Unlock()
	return s.supervisor.processes[program].cmd.Process.Pid
}
