package sandbox

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
)

func testSupervisor(t *testing.T) *supervisor {
	logs := Handle{LogDir: t.TempDir()}
	s, err := newSupervisor(t.TempDir(), logs.LogPath)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(s.close)
	return s
}

// script is ready once it has made the file "ready".
func script(s *supervisor, text string) launch {
	return launch{
		binary: "/bin/sh",
		args:   []string{"-c", text, "script"},
		env:    []string{"PATH=" + os.Getenv("PATH")},
		ready:  func(context.Context) error { return os.Remove(filepath.Join(s.dir, "ready")) },
	}
}

func TestProgramThatCannotStartGivesItsLogAndCanBeTriedAgain(t *testing.T) {
	g, s := NewWithT(t), testSupervisor(t)

	err := s.add(t.Context(), "fussy", script(s, `[ "$1" = --please ] || { echo "ask nicely" >&2; exit 3; }; touch ready; exec sleep 600`))
	g.Expect(err).To(MatchError("fussy ended (exit status 3):\nask nicely"))

	g.Expect(s.start(t.Context(), "fussy", []string{"--please"})).To(Succeed())
	g.Expect(s.start(t.Context(), "fussy", nil)).To(MatchError("fussy is already running"))
	g.Expect(s.alive.Err()).To(Succeed())
}

func TestOnlyAnUnaskedExitFailsTheSandbox(t *testing.T) {
	g, s := NewWithT(t), testSupervisor(t)
	g.Expect(s.add(t.Context(), "worker", script(s, `echo working; touch ready; exec sleep 600`))).To(Succeed())

	s.signal("worker", syscall.SIGTERM)
	g.Expect(s.start(t.Context(), "worker", nil)).To(Succeed())
	g.Expect(s.alive.Err()).To(Succeed())

	g.Expect(s.processes["worker"].cmd.Process.Kill()).To(Succeed())
	g.Eventually(s.alive.Done(), "1m").Should(BeClosed())
	g.Expect(context.Cause(s.alive)).To(MatchError("worker ended (signal: killed):\nworking\nworking"))
}

func TestNothingOutlivesTheParent(t *testing.T) {
	g, s := NewWithT(t), testSupervisor(t)
	g.Expect(s.add(t.Context(), "worker", script(s, `trap '' TERM; touch ready; exec sleep 600`))).To(Succeed())

	// This is all that the kernel does for a killed parent.
	g.Expect(s.leash.Close()).To(Succeed())

	g.Eventually(s.processes["worker"].exited.Done(), "1m").Should(BeClosed())
	g.Expect(s.dir).NotTo(BeAnExistingFile())
}
