package sandbox

import (
	"context"
	"slices"
)

// RestartProgramWithEnv is RestartProgram for settings that have no flag. extraEnv, whose entries are NAME=value,
// overrides the program's usual environment for this run only.
func (s *Sandbox) RestartProgramWithEnv(ctx context.Context, program Program, extraEnv ...string) error {
	s.supervisor.mu.Lock()
	usual, known := s.supervisor.launches[program]
	s.supervisor.mu.Unlock()
	if known {
		changed := usual
		changed.env = slices.Concat(usual.env, extraEnv)
		s.supervisor.setLaunch(program, changed)
		defer s.supervisor.setLaunch(program, usual)
	}
	return s.RestartProgram(ctx, program)
}

func (s *supervisor) setLaunch(program Program, how launch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.launches[program] = how
}
