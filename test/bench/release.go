package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/capaks/cluster-api-provider-aks/hack/toolchain"
)

const (
	pollVariable   = "CAPAKS_AZURE_POLL_INTERVAL"
	resyncVariable = "ASO_SYNC_PERIOD"
)

// periods say how often the two programs turn to Azure when nothing changes.
type periods struct {
	// poll is the manager's interval, and resync is ASO's.
	poll, resync time.Duration
}

// never is the resync period of an ASO that has none.
const never = time.Duration(math.MaxInt64)

var timingDefault = regexp.MustCompile(`\$\{(\w+_(?:INTERVAL|PERIOD)):=(\w+)\}`)

// releasedTimings returns the defaults in config/ of clusterctl's variables for intervals and periods.
func releasedTimings() (map[string]string, error) {
	checkout, err := toolchain.Open(io.Discard)
	if err != nil {
		return nil, err
	}
	timings := map[string]string{}
	for _, program := range []string{"manager", "aso"} {
		deployment, err := os.ReadFile(filepath.Join(checkout.Root, "config", program, "manager.yaml"))
		if err != nil {
			return nil, err
		}
		for _, match := range timingDefault.FindAllStringSubmatch(string(deployment), -1) {
			timings[match[1]] = match[2]
		}
	}
	return timings, nil
}

func periodsOf(timings map[string]string) (periods, error) {
	p := periods{resync: never}
	var pollErr, resyncErr error
	p.poll, pollErr = time.ParseDuration(timings[pollVariable])
	if timings[resyncVariable] != "never" {
		p.resync, resyncErr = time.ParseDuration(timings[resyncVariable])
	}
	if err := errors.Join(pollErr, resyncErr); err != nil {
		return p, fmt.Errorf("config/ must give %s and %s a default: %w", pollVariable, resyncVariable, err)
	}
	return p, nil
}
