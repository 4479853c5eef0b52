package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Cached returns the folder that produce fills for these inputs. produce runs at most once,
// however many processes ask at the same time, and a folder appears only when it is complete.
func (t *Toolchain) Cached(ctx context.Context, name string, inputs []string, produce func(dir string) error) (string, error) {
	sum := sha256.Sum256([]byte(strings.Join(inputs, "\x00")))
	dir := filepath.Join(t.cacheDir, fmt.Sprintf("%s-%x", name, sum[:8]))
	if exists(dir) {
		return dir, nil
	}

	lock, err := t.lock(ctx, name)
	if err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // Nothing was written to it.
	if exists(dir) {
		return dir, nil
	}

	partial := filepath.Join(t.cacheDir, name+".partial")
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if err := os.Mkdir(partial, 0o755); err != nil {
		return "", err
	}
	if err := produce(partial); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	return dir, os.Rename(partial, dir)
}

// lock is held until the file is closed, or the process dies.
func (t *Toolchain) lock(ctx context.Context, name string) (*os.File, error) {
	if err := os.MkdirAll(t.cacheDir, 0o755); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(t.cacheDir, name+".lock"))
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errors.Join(fmt.Errorf("locking %s: %w", file.Name(), err), file.Close())
		}
		if attempt == 0 {
			t.report("Waiting for another run to finish %s", name)
		}
		select {
		case <-ctx.Done():
			return nil, errors.Join(ctx.Err(), file.Close())
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
