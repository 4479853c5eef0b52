package toolchain

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/config/aso"
)

// The code that patches a tool is among its inputs, so that an edit to that code rebuilds it.
var (
	//go:embed patch.go
	patchSource string
	//go:embed trim.go
	trimSource string
)

func (tool Tool) patchInputs() []string {
	inputs := []string{tool.webhookFile, patchSource}
	if tool.module == ASOModule {
		inputs = append(append(inputs, trimSource), aso.Groups()...)
	}
	return inputs
}

// patchedModule returns a copy of the tools module in which a controller's module is replaced by a
// patched one. Its webhook server, which has no flag for this, listens on loopback; ASO is also trimmed.
func (t *Toolchain) patchedModule(ctx context.Context, tool Tool) (string, error) {
	pins, err := os.ReadFile(filepath.Join(t.ToolsDir(), "go.mod"))
	if err != nil {
		return "", err
	}
	return t.Cached(ctx, tool.Name+"-source", append(tool.patchInputs(), string(pins)), func(dir string) error {
		module, err := t.Module(ctx, tool.module)
		if err != nil {
			return err
		}
		if err := os.CopyFS(dir, os.DirFS(t.ToolsDir())); err != nil {
			return err
		}
		patched := filepath.Join(dir, "patched")
		if err := copySource(tool.module, module.Dir, patched); err != nil {
			return err
		}
		if !tool.forPod {
			if err := listenOnLoopback(filepath.Join(patched, tool.webhookFile)); err != nil {
				return err
			}
		}
		if tool.module == ASOModule {
			if err := trimASO(patched); err != nil {
				return err
			}
		}
		_, err = Go(ctx, dir, "mod", "edit", "-replace", tool.module+"=./patched")
		return err
	})
}

// copySource copies what the compiler needs of a module.
func copySource(module, from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && unwantedImport(module+"/"+name):
			return fs.SkipDir
		case name != "go.mod" && !strings.HasSuffix(name, ".go"), strings.HasSuffix(name, "_test.go"):
			return nil
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Join(to, filepath.Dir(name)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), content, 0o644)
	})
}

func listenOnLoopback(file string) error {
	const options = "webhook.Options{"
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if n := bytes.Count(source, []byte(options)); n != 1 {
		return fmt.Errorf("%s has %d of %q, not one: adapt hack/toolchain to this version", file, n, options)
	}
	return os.WriteFile(file, bytes.Replace(source, []byte(options), []byte(options+`Host: "127.0.0.1",`), 1), 0o644)
}
