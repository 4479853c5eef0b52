package compatibility

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// storedKey matches our labels, annotations, finalizers and tags, and the objects that are kept for Karpenter.
var storedKey = regexp.MustCompile(`^(aks\.infrastructure\.cluster\.x-k8s\.io/|sigs\.k8s\.io_|karpenter-)\S+$`)

// Keys returns the values of those of the product's constants that end up in users' clusters. It reads the source,
// because most are private, and some are stored only for moments.
func Keys(root string) ([]string, error) {
	files, packages := token.NewFileSet(), map[string][]*ast.File{}
	for _, top := range []string{"api", "azure", "controllers", "exp"} {
		err := filepath.WalkDir(filepath.Join(root, top), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			packages[filepath.Dir(path)] = append(packages[filepath.Dir(path)], file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	var keys []string
	for dir, parsed := range packages {
		// Imports are not followed, so errors abound. Constants are worked out all the same.
		checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(dir, files, parsed, nil)
		for _, name := range checked.Scope().Names() {
			if c, ok := checked.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.String && storedKey.MatchString(constant.StringVal(c.Val())) {
				keys = append(keys, constant.StringVal(c.Val()))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}
