package sandbox

import (
	"context"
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
