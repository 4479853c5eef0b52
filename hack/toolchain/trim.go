package toolchain

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capaks/cluster-api-provider-aks/config/aso"
)

// trimASO rewrites the few files that tie all of ASO's API groups into its controller, leaving the
// groups that we use. Stock ASO takes about ten times as long to compile. No reconcile logic differs.
func trimASO(dir string) error {
	// Shared, because a struct field dropped from one file is set in a later one.
	dropped := names{}
	for _, name := range []string{
		"internal/controllers/controller_resources.go",
		"internal/controllers/controller_resources_gen.go",
		"cmd/controller/app/setup.go",
	} {
		name = filepath.Join(dir, name)
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		dropped.dropImports(file)
		dropped.dropFields(file)
		dropped.dropCode(file)
		var out bytes.Buffer
		if err := format.Node(&out, positions, file); err != nil {
			return err
		}
		if err := os.WriteFile(name, out.Bytes(), 0o644); err != nil {
			return err
		}
	}
	// It indexes database users only.
	return os.Remove(filepath.Join(dir, "internal/controllers/indexers.go"))
}

func unwantedImport(importPath string) bool {
	if rest, ok := strings.CutPrefix(importPath, ASOModule+"/api/"); ok {
		group, _, _ := strings.Cut(rest, "/")
		return aso.Kinds[group] == nil
	}
	return path.Dir(importPath) == ASOModule+"/internal/reconcilers" &&
		slices.Contains([]string{"azuresql", "entra", "mysql", "postgresql"}, path.Base(importPath))
}

// names holds the imports and struct fields that have been dropped.
type names map[string]bool

func (dropped names) dropImports(file *ast.File) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok {
			decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool {
				imported, ok := spec.(*ast.ImportSpec)
				if !ok || imported.Name == nil || !unwantedImport(strings.Trim(imported.Path.Value, `"`)) {
					return false
				}
				dropped[imported.Name.Name] = true
				return true
			})
		}
	}
}

func (dropped names) dropFields(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType:
			node.Fields.List = slices.DeleteFunc(node.Fields.List, func(field *ast.Field) bool {
				if !dropped.usedBy(field.Type) {
					return false
				}
				for _, name := range field.Names {
					dropped[name.Name] = true
				}
				return true
			})
		case *ast.CompositeLit:
			node.Elts = slices.DeleteFunc(node.Elts, func(element ast.Expr) bool {
				entry, ok := element.(*ast.KeyValueExpr)
				return ok && dropped.usedBy(entry.Key)
			})
		}
		return true
	})
}

func (dropped names) dropCode(file *ast.File) {
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		if !ok {
			return false
		}
		if dropped.usedBy(function.Type) || strings.HasPrefix(function.Name.Name, "index") && dropped.usedBy(function.Body) {
			return true
		}
		function.Body.List = slices.DeleteFunc(function.Body.List, func(statement ast.Stmt) bool { return dropped.usedBy(statement) })
		return false
	})
}

func (dropped names) usedBy(root ast.Node) bool {
	for node := range ast.Preorder(root) {
		if name, ok := node.(*ast.Ident); ok && dropped[name.Name] {
			return true
		}
	}
	return false
}
