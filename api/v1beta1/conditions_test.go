package v1beta1_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gotest.tools/v3/assert"
)

func TestTroubleshootingHasARowForEachReason(t *testing.T) {
	page, err := os.ReadFile("../../docs/troubleshooting.md")
	assert.NilError(t, err)
	paths, err := filepath.Glob("*.go")
	assert.NilError(t, err)
	reasons := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		assert.NilError(t, err)
		for node := range ast.Preorder(file) {
			declared, ok := node.(*ast.ValueSpec)
			if !ok || !strings.HasSuffix(declared.Names[0].Name, "Reason") {
				continue
			}
			literal, ok := declared.Values[0].(*ast.BasicLit)
			assert.Assert(t, ok, "spell out the value of %s", declared.Names[0])
			reason := strings.Trim(literal.Value, `"`)
			// A mention in a row's last cell, which is the remedy, does not count.
			row := regexp.MustCompile("(?m)^\\|([^|\n]*\\|)?[^|\n]*`" + reason + "`[^|\n]*\\|.*\\w.*\\|$")
			assert.Check(t, row.Match(page), "docs/troubleshooting.md has no row with the reason %s and its remedy", reason)
			reasons++
		}
	}
	assert.Assert(t, reasons > 0)
}
