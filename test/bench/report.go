package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// figure is one result, under its key in the JSON file.
type figure struct {
	key   string
	value float64
}

// target is the most that a figure may be or, where more is better, the least.
type target struct {
	bound   float64
	isLeast bool
}

func atMost(bound float64) target { return target{bound: bound} }

func atLeast(bound float64) target { return target{bound: bound, isLeast: true} }

func (t target) isMetBy(value float64) bool {
	if t.isLeast {
		return value >= t.bound
	}
	return value <= t.bound
}

func (t target) String() string {
	if t.isLeast {
		return fmt.Sprint("at least ", rounded(t.bound))
	}
	return fmt.Sprint(rounded(t.bound))
}

// report is what a scenario found.
type report struct {
	figures []figure
	targets map[string]target
	// notes are the results that are not numbers.
	notes map[string]string
	// breakdowns say what some of the figures are made of.
	breakdowns map[string]map[string]float64
}

func (r *report) add(key string, value float64) {
	say("  %s: %v", key, rounded(value)) // A large fleet takes an hour.
	r.figures = append(r.figures, figure{key: key, value: value})
}

func (r *report) addNote(key, text string) {
	if r.notes == nil {
		r.notes = map[string]string{}
	}
	r.notes[key] = text
}

func (r *report) addBreakdown(key string, parts map[string]float64) {
	if r.breakdowns == nil {
		r.breakdowns = map[string]map[string]float64{}
	}
	if r.breakdowns[key] == nil {
		r.breakdowns[key] = map[string]float64{}
	}
	maps.Copy(r.breakdowns[key], parts)
}

func (r *report) figure(key string) *figure {
	return &r.figures[slices.IndexFunc(r.figures, func(f figure) bool { return f.key == key })]
}

// publish prints a table and writes the JSON file. A missed target is a result, and not an error.
func (r report) publish(o options) error {
	var text strings.Builder
	stored, missed := map[string]any{}, []string{}
	for _, key := range slices.Sorted(maps.Keys(r.breakdowns)) {
		parts := r.breakdowns[key]
		fmt.Fprintf(&text, "\n%s\n", key)
		for _, part := range slices.Sorted(maps.Keys(parts)) {
			parts[part] = rounded(parts[part])
			fmt.Fprintf(&text, "  %s\t%v\n", part, parts[part])
		}
		stored[key] = parts
	}
	text.WriteString("\nFigure\tMeasured\tTarget\t\n")
	for _, f := range r.figures {
		wanted, verdict := "", ""
		if t, ok := r.targets[f.key]; ok {
			if wanted, verdict = t.String(), "met"; !t.isMetBy(f.value) {
				verdict, missed = "MISSED", append(missed, f.key)
			}
		}
		fmt.Fprintf(&text, "%s\t%v\t%s\t%s\n", f.key, rounded(f.value), wanted, verdict)
		stored[f.key] = rounded(f.value)
	}
	for _, key := range slices.Sorted(maps.Keys(r.notes)) {
		fmt.Fprintf(&text, "%s\t%s\t\t\n", key, r.notes[key])
		stored[key] = r.notes[key]
	}
	stored["missed"] = missed

	files := []string{o.resultFile(o.scenario, o.clusters)}
	if o.scenario == "fleet" {
		files = append(files, filepath.Join(o.out, "bench.json"))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, printErr := fmt.Fprintf(table, "%s\nAzure was simulated. These figures are in %s.\n", &text, strings.Join(files, " and "))
	content, err := json.MarshalIndent(stored, "", "  ")
	for _, file := range files {
		if err == nil {
			err = os.WriteFile(file, append(content, '\n'), 0o644)
		}
	}
	return errors.Join(printErr, table.Flush(), err)
}

func (o options) resultFile(scenario string, clusters int) string {
	if scenario == "pools" {
		clusters = 1
	}
	return filepath.Join(o.out, fmt.Sprintf("bench-%s-%d.json", scenario, clusters))
}

func rounded(value float64) float64 {
	return math.Round(value*1000) / 1000
}
