package toolchain

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
)

func TestCachedProducesOnceForEachSetOfInputs(t *testing.T) {
	g := NewWithT(t)
	tools := &Toolchain{cacheDir: t.TempDir(), progress: io.Discard}
	var runs atomic.Int32
	read := func(input string) (string, error) {
		dir, err := tools.Cached(t.Context(), "thing", []string{input}, func(dir string) error {
			runs.Add(1)
			return os.WriteFile(filepath.Join(dir, "file"), []byte(input), 0o644)
		})
		if err != nil {
			return "", err
		}
		content, err := os.ReadFile(filepath.Join(dir, "file"))
		return string(content), err
	}

	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() { g.Expect(read("old")).To(Equal("old")) })
	}
	callers.Wait()
	g.Expect(runs.Load()).To(BeEquivalentTo(1))

	g.Expect(read("new")).To(Equal("new"))
	g.Expect(read("old")).To(Equal("old"))
	g.Expect(runs.Load()).To(BeEquivalentTo(2))
}

func TestCachedKeepsNothingOfAFailure(t *testing.T) {
	g := NewWithT(t)
	tools := &Toolchain{cacheDir: t.TempDir(), progress: io.Discard}
	failure := errors.New("out of space")

	_, err := tools.Cached(t.Context(), "thing", nil, func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "half"), nil, 0o644), failure)
	})
	g.Expect(err).To(MatchError(failure))

	dir, err := tools.Cached(t.Context(), "thing", nil, func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "whole"), nil, 0o644)
	})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(filepath.Glob(filepath.Join(dir, "*"))).To(ConsistOf(filepath.Join(dir, "whole")))
}
