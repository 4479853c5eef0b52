// Package toolchain builds the programs that the sandbox and the generators run. They come from the
// modules pinned in hack/tools/go.mod and are kept in the user's cache folder.
package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// goEnv is the same as the Makefile's, so that the tools, the product and its tests share compiled
// packages. -trimpath extends that to the patched copies of modules.
var goEnv = []string{
	"CGO_ENABLED=0",
	"GOGC=400",
	"GOFLAGS=-buildvcs=false -trimpath -gcflags=all=-dwarf=false",
	"GOWORK=off",
}

// Toolchain builds and finds the tools of one checkout.
type Toolchain struct {
	// Root is the top folder of the checkout.
	Root string

	cacheDir string
	progress io.Writer
}

// Open returns the toolchain of the checkout that holds the working directory.
// Slow steps are reported to progress, which must allow concurrent writes.
func Open(progress io.Writer) (*Toolchain, error) {
	cacheDir, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for !exists(filepath.Join(root, "hack", "tools", "go.mod")) {
		if root == filepath.Dir(root) {
			return nil, errors.New("hack/tools/go.mod not found: run this inside a checkout of cluster-api-provider-aks")
		}
		root = filepath.Dir(root)
	}
	return &Toolchain{Root: root, cacheDir: filepath.Join(cacheDir, "capaks"), progress: progress}, nil
}

// Module is a pinned module, downloaded.
type Module struct {
	Version string
	// Dir holds the module's files, read-only.
	Dir string
}

// Module downloads the pinned version of a module, if need be.
func (t *Toolchain) Module(ctx context.Context, path string) (Module, error) {
	out, err := Go(ctx, t.ToolsDir(), "mod", "download", "-json", path)
	if err != nil {
		return Module{}, err
	}
	var module Module
	return module, json.Unmarshal(out, &module)
}

// ToolsDir is the folder of the module that pins the tools.
func (t *Toolchain) ToolsDir() string {
	return filepath.Join(t.Root, "hack", "tools")
}

// Go runs the go command in dir and returns its standard output.
func Go(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return Run(ctx, dir, "go", args...)
}

// Run runs a program in dir, with the project's Go settings, and returns its standard output.
func Run(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	// Interrupted, the go command removes its temporary files; killed, it cannot.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = append(cmd.Environ(), goEnv...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return stdout.Bytes(), nil
}

// Step runs work, and reports on it for as long as it lasts. Quick work goes unmentioned.
func (t *Toolchain) Step(title string, work func() error) error {
	start := time.Now()
	done := make(chan error, 1)
	go func() { done <- work() }()

	next := time.NewTimer(2 * time.Second)
	defer next.Stop()
	for reported := false; ; reported = true {
		select {
		case err := <-done:
			if reported && err == nil {
				t.report("%s: done in %s", title, time.Since(start).Round(time.Second))
			}
			return err
		case <-next.C:
			t.report("%s ... %s", title, time.Since(start).Round(time.Second))
			next.Reset(30 * time.Second)
		}
	}
}

func (t *Toolchain) report(format string, args ...any) {
	_, _ = fmt.Fprintf(t.progress, format+"\n", args...)
}
