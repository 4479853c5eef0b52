package toolchain

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// Build returns the path of a tool, building it first if it is not in the cache.
func (t *Toolchain) Build(ctx context.Context, tool Tool) (string, error) {
	modules, err := t.linkedModules(ctx, tool)
	if err != nil {
		return "", err
	}
	dir, err := t.Cached(ctx, tool.Name, append(tool.recipe(), modules), func(dir string) error {
		return t.Step("Building "+tool.Name+" (first run only)", func() error {
			module, err := t.Module(ctx, tool.module)
			if err != nil {
				return err
			}
			_, err = t.goOnTool(ctx, tool, "build", "-o", filepath.Join(dir, tool.Name), "-ldflags", tool.linkerFlags(module.Version))
			return err
		})
	})
	if err != nil {
		return "", fmt.Errorf("building %s: %w", tool.Name, err)
	}
	return filepath.Join(dir, tool.Name), nil
}

// BuildAll returns the tools' paths by name. They compile one at a time, as each build uses every core and
// reuses the packages of the last; the later ones' modules are downloaded and patched meanwhile.
func (t *Toolchain) BuildAll(ctx context.Context, tools ...Tool) (map[string]string, error) {
	group, ctx := errgroup.WithContext(ctx)
	fetched := make(chan Tool, len(tools))
	group.Go(func() error {
		defer close(fetched)
		for _, tool := range tools {
			if _, err := t.linkedModules(ctx, tool); err != nil {
				return err
			}
			fetched <- tool
		}
		return nil
	})
	paths := map[string]string{}
	group.Go(func() (err error) {
		for tool := range fetched {
			if paths[tool.Name], err = t.Build(ctx, tool); err != nil {
				return err
			}
		}
		return nil
	})
	return paths, group.Wait()
}

// BuildLocal builds one of the checkout's own programs, as "make build" does, and copies it to target,
// where a later build cannot change it.
func (t *Toolchain) BuildLocal(ctx context.Context, pkg, target string) error {
	name := filepath.Base(target)
	lock, err := t.lock(ctx, fmt.Sprintf("%s-%x", name, crc32.ChecksumIEEE([]byte(t.Root))))
	if err != nil {
		return err
	}
	defer lock.Close() //nolint:errcheck // Nothing was written to it.

	built := filepath.Join(t.Root, "bin", name)
	if err := t.Step("Building "+name, func() error {
		_, err := Go(ctx, t.Root, "build", "-tags=grpcnotrace", "-ldflags=-s -w", "-o", built, pkg)
		return err
	}); err != nil {
		return err
	}
	content, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	// A process forked while the file is open for writing would make it unrunnable for a moment.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(target, content, 0o755)
}

// linkedModules lists the module versions that go into a tool, so that a change to any other pin
// does not rebuild it. Asking Go takes seconds, so the answer is cached too.
func (t *Toolchain) linkedModules(ctx context.Context, tool Tool) (string, error) {
	pins, err := os.ReadFile(filepath.Join(t.ToolsDir(), "go.mod"))
	if err != nil {
		return "", err
	}
	dir, err := t.Cached(ctx, tool.Name+"-modules", append(tool.recipe(), string(pins)), func(dir string) error {
		return t.Step("Fetching the modules of "+tool.Name, func() error {
			out, err := t.goOnTool(ctx, tool, "list", "-deps", "-f", "{{with .Module}}{{.Path}}@{{.Version}}{{with .Replace}}=>{{.Version}}{{end}}{{end}}")
			if err != nil {
				return err
			}
			modules := slices.Compact(slices.Sorted(strings.FieldsSeq(string(out))))
			return os.WriteFile(filepath.Join(dir, "list"), []byte(strings.Join(modules, "\n")), 0o644)
		})
	})
	if err != nil {
		return "", fmt.Errorf("listing the modules of %s: %w", tool.Name, err)
	}
	list, err := os.ReadFile(filepath.Join(dir, "list"))
	return string(list), err
}

// goOnTool runs a go command on a tool's main package.
func (t *Toolchain) goOnTool(ctx context.Context, tool Tool, args ...string) ([]byte, error) {
	dir := t.ToolsDir()
	if tool.webhookFile != "" {
		var err error
		if dir, err = t.patchedModule(ctx, tool); err != nil {
			return nil, err
		}
	}
	return Go(ctx, dir, append(args, path.Join(tool.module, tool.folder))...)
}

// recipe is everything but module versions that decides what a tool's binary holds.
func (tool Tool) recipe() []string {
	recipe := append([]string{runtime.Version(), runtime.GOOS, runtime.GOARCH, tool.module, tool.folder, tool.linkerFlags("v0.0.0")}, goEnv...)
	if tool.webhookFile != "" {
		recipe = append(recipe, tool.patchInputs()...)
	}
	return recipe
}

func (tool Tool) linkerFlags(version string) string {
	major, rest, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	minor, _, _ := strings.Cut(rest, ".")
	flags := []string{"-s", "-w"}
	for _, pkg := range tool.versionPackages {
		flags = append(flags, fmt.Sprintf("-X %[1]s.gitVersion=%[2]s -X %[1]s.gitMajor=%[3]s -X %[1]s.gitMinor=%[4]s", pkg, version, major, minor))
	}
	return strings.Join(flags, " ")
}
