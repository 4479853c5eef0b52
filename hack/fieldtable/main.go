// Command fieldtable keeps the tables of fields in the docs up to date. It fills in whatever lies between
//
//	<!-- fields: AzureManagedMachinePool -->
//	<!-- end of fields -->
//
// in any page. A path after the kind, such as spec.networkSpec, narrows the table to the fields below it.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

//go:generate go run . ../..

var section = regexp.MustCompile(`(?s)(<!-- fields: (\w+) ?([\w.\[\]]*) -->\n).*?(<!-- end of fields -->)`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: fieldtable REPOSITORY")
	}
	if err := fillPages(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func fillPages(root string) error {
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		return err
	}
	for _, page := range pages {
		if err := fillPage(root, page); err != nil {
			return fmt.Errorf("%s: %w", page, err)
		}
	}
	return nil
}

func fillPage(root, page string) error {
	before, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	after := before
	for _, match := range section.FindAllSubmatch(before, -1) {
		text, err := table(root, string(match[2]), string(match[3]))
		if err != nil {
			return err
		}
		after = bytes.Replace(after, match[0], fmt.Appendf(nil, "%s%s%s", match[1], text, match[4]), 1)
	}
	if bytes.Equal(before, after) {
		return nil
	}
	return os.WriteFile(page, after, 0o644)
}
