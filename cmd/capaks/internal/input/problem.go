package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Problem is something wrong with, or worth knowing about, a place in the input.
type Problem struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Object  string `json:"object,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Unread is set if the problem keeps a whole object from being understood.
	Unread bool `json:"-"`
	// Warning problems do not stop anything.
	Warning bool `json:"warning"`
	// Earlier problems are in the older files of a plan, which the change at hand cannot correct.
	Earlier bool `json:"-"`
}

// String follows the form that editors and CI systems link to its place.
func (p Problem) String() string {
	place, severity := p.File, "error"
	if p.Line > 0 {
		place = fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	if p.Warning {
		severity = "warning"
	}
	parts := slices.DeleteFunc([]string{place, severity, p.Object, p.Field, p.Message}, func(part string) bool { return part == "" })
	return Printable(strings.Join(parts, ": "))
}

// AsWarning returns the problem as one that stops nothing.
func (p Problem) AsWarning() Problem {
	p.Warning = true
	return p
}

// Problems is a list of problems.
type Problems []Problem

// Errors counts those that are not warnings.
func (ps Problems) Errors() int {
	count := 0
	for _, p := range ps {
		if !p.Warning {
			count++
		}
	}
	return count
}

// Warnings counts the warnings that are not Earlier.
func (ps Problems) Warnings() int {
	count := 0
	for _, p := range ps {
		if p.Warning && !p.Earlier {
			count++
		}
	}
	return count
}

// Sorted returns the problems in the order of their places, each once.
func (ps Problems) Sorted() Problems {
	return slices.Compact(slices.SortedFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Object, b.Object),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	}))
}
