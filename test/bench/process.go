package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// simulator stands for this process, in which the simulator runs.
const simulator sandbox.Program = "simulator"

var busyPrograms = []sandbox.Program{
	sandbox.Manager, sandbox.ASO, sandbox.ClusterAPI, sandbox.APIServer, sandbox.ControllerManager, sandbox.Etcd,
	sandbox.WorkloadAPIServer, simulator,
}

func (b *bench) process(program sandbox.Program) (procfs.Proc, error) {
	if program == simulator {
		return procfs.Self()
	}
	return procfs.NewProc(b.box.ProcessID(program))
}

// cpuSeconds returns how much each program has used so far.
func (b *bench) cpuSeconds(programs ...sandbox.Program) (map[string]float64, error) {
	used := map[string]float64{}
	for _, program := range programs {
		process, err := b.process(program)
		if err != nil {
			return nil, err
		}
		stat, err := process.Stat()
		if err != nil {
			return nil, err
		}
		used[string(program)] = stat.CPUTime()
	}
	return used, nil
}

// cpuMsDuring returns what each program uses for each of so many clusters while work runs.
func (b *bench) cpuMsDuring(programs []sandbox.Program, clusters int, work func() error) (map[string]float64, error) {
	before, err := b.cpuSeconds(programs...)
	if err != nil {
		return nil, err
	}
	if err := work(); err != nil {
		return nil, err
	}
	used, err := b.cpuSeconds(programs...)
	for program := range used {
		used[program] = (used[program] - before[program]) * 1000 / float64(clusters)
	}
	return used, err
}

// peakMiB is the most resident memory that a program has had since it started, its own code included.
func (b *bench) peakMiB(program sandbox.Program) (float64, error) {
	process, err := b.process(program)
	if err != nil {
		return 0, err
	}
	status, err := process.NewStatus()
	return float64(status.VmHWM) / (1 << 20), err
}

// goSettings returns the variables that tune Go's runtime in a running program, or "default" if it has none.
func (b *bench) goSettings(program sandbox.Program) (string, error) {
	process, err := b.process(program)
	if err != nil {
		return "", err
	}
	env, err := process.Environ()
	env = slices.DeleteFunc(env, func(entry string) bool { return !strings.HasPrefix(entry, "GO") })
	return cmp.Or(strings.Join(env, " "), "default"), err
}

// managerCounts sums one of the manager's counters by controller.
func (b *bench) managerCounts(ctx context.Context, metric string) (map[string]float64, error) {
	body, err := fetch(ctx, http.DefaultClient, b.box.Metrics[sandbox.Manager])
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(string(body)))
	counts := map[string]float64{}
	for _, sample := range families[metric].GetMetric() {
		for _, label := range sample.GetLabel() {
			if label.GetName() == "controller" {
				counts[label.GetValue()] += sample.GetCounter().GetValue()
			}
		}
	}
	return counts, err
}

func fetch(ctx context.Context, client *http.Client, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // It is only read.
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
