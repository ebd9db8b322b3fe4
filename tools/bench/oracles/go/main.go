// Call oracle for Go, on go/types. Run it through make-truth.js.
//
// Units: files, functions, methods, interface methods, named types, and package variables that
// hold a function literal. Conversions and composite literals are not calls, so they are neutral.
// Files that build constraints exclude keep their units, but their calls count as unresolved.
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

type span struct {
	unit       int
	start, end token.Pos
}

var (
	fset = token.NewFileSet()
	info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	out  = struct {
		Units      [][]any  `json:"units"`
		Calls      [][2]int `json:"calls"`
		Neutral    [][2]int `json:"neutral"`
		Unresolved [][]any  `json:"unresolved"`
	}{[][]any{}, [][2]int{}, [][2]int{}, [][]any{}}

	spans    []span                     // outer units come before the units inside them
	declared = map[token.Pos]int{}      // position of a declared name -> unit
	fullName = map[token.Pos]string{}   // position of a top-level name -> its folder and name
	twins    = map[string][]int{}       // folder and name -> units, one per build variant
	packages = map[string][]*ast.File{} // import path -> files; external tests get "_test"
	checked  = map[string]*types.Package{}
	external = importer.ForCompiler(fset, "source", nil)
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// corpus imports the corpus's own packages, tests included, and others from GOROOT and GOPATH.
type corpus struct{}

func (corpus) Import(name string) (*types.Package, error) {
	if packages[name] == nil {
		return external.Import(name)
	}
	if checked[name] == nil {
		config := types.Config{Importer: corpus{}, Error: func(err error) { fmt.Fprintln(os.Stderr, err) }}
		checked[name], _ = config.Check(name, fset, packages[name], info)
	}
	return checked[name], nil
}

// enclosing returns the innermost unit around pos, or -1 outside the corpus.
func enclosing(pos token.Pos) int {
	for i := len(spans) - 1; i >= 0; i-- {
		if spans[i].start <= pos && pos < spans[i].end {
			return spans[i].unit
		}
	}
	return -1
}

// lastName returns the identifier that an expression such as (*a.b[T]) names, if any.
func lastName(expr ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.StarExpr:
		return lastName(e.X)
	case *ast.IndexExpr:
		return lastName(e.X)
	case *ast.IndexListExpr:
		return lastName(e.X)
	}
	return nil
}

func collectUnits(name string, file *ast.File) {
	add := func(label string, start, end token.Pos) int {
		unit := len(out.Units)
		out.Units = append(out.Units, []any{name, label, fset.PositionFor(start, false).Line, fset.PositionFor(end-1, false).Line})
		spans = append(spans, span{unit, start, end})
		return unit
	}
	addTwin := func(prefix string, id *ast.Ident) {
		key := path.Join(path.Dir(name), prefix+id.Name)
		fullName[id.Pos()] = key
		twins[key] = append(twins[key], enclosing(id.Pos()))
	}
	declare := func(prefix string, id *ast.Ident, node ast.Node) {
		declared[id.Pos()] = add(prefix+id.Name, node.Pos(), node.End())
		addTwin(prefix, id)
	}
	add("<file>", file.FileStart, file.FileEnd)
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			prefix := ""
			if n.Recv != nil {
				prefix = lastName(n.Recv.List[0].Type).Name + "."
			}
			declare(prefix, n.Name, n)
		case *ast.ValueSpec:
			if len(n.Values) == 1 {
				if _, ok := n.Values[0].(*ast.FuncLit); ok {
					declare("", n.Names[0], n)
					break
				}
			}
			for _, id := range n.Names {
				addTwin("", id)
			}
		case *ast.TypeSpec:
			declare("", n.Name, n)
			if iface, ok := n.Type.(*ast.InterfaceType); ok {
				for _, method := range iface.Methods.List {
					if len(method.Names) > 0 {
						declare(n.Name.Name+".", method.Names[0], method)
					}
				}
			}
		default:
			return true
		}
		return false
	})
}

// implementers lists the corpus methods that a call of an interface method may reach.
func implementers(method *types.Func, named []types.Type) (found []types.Object) {
	receiver := method.Type().(*types.Signature).Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return nil
	}
	iface := receiver.Type().Underlying().(*types.Interface)
	for _, t := range named {
		if types.Implements(t, iface) || types.Implements(types.NewPointer(t), iface) {
			if own, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); own != nil {
				found = append(found, own)
			}
		}
	}
	return found
}

func collectCalls(file *ast.File, named []types.Type) {
	allow := func(caller int, object types.Object) {
		if unit := enclosing(object.Pos()); unit >= 0 {
			out.Neutral = append(out.Neutral, [2]int{caller, unit})
		}
		for _, twin := range twins[fullName[object.Pos()]] {
			out.Neutral = append(out.Neutral, [2]int{caller, twin})
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			name := lastName(n.Fun)
			if name == nil {
				break
			}
			caller, object := enclosing(name.Pos()), info.Uses[name]
			if object == nil {
				out.Unresolved = append(out.Unresolved, []any{caller, name.Name})
				break
			}
			allow(caller, object)
			_, conversion := object.(*types.TypeName)
			if unit, ok := declared[object.Pos()]; ok && !conversion {
				out.Calls = append(out.Calls, [2]int{caller, unit})
			}
		case *ast.CompositeLit:
			if name := lastName(n.Type); name != nil && info.Uses[name] != nil {
				allow(enclosing(n.Pos()), info.Uses[name])
			} else if name != nil {
				out.Unresolved = append(out.Unresolved, []any{enclosing(n.Pos()), name.Name})
			}
		case *ast.Ident:
			// Any mention of a function. Declarations count too, because some tools draw
			// dynamic dispatch as a call from an interface method to its implementers.
			if function, ok := info.ObjectOf(n).(*types.Func); ok {
				for _, object := range append(implementers(function, named), function) {
					allow(enclosing(n.Pos()), object)
				}
			}
		}
		return true
	})
}

func main() {
	root := os.Args[1]
	module := string(regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(must(os.ReadFile(filepath.Join(root, "go.mod"))))[1])
	var files []*ast.File
	must(0, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".go") {
			return err
		}
		file := must(parser.ParseFile(fset, filepath.Join(root, name), nil, 0))
		files = append(files, file)
		collectUnits(name, file)
		if must(build.Default.MatchFile(filepath.Join(root, path.Dir(name)), path.Base(name))) {
			key := path.Join(module, path.Dir(name))
			if strings.HasSuffix(file.Name.Name, "_test") {
				key += "_test"
			}
			packages[key] = append(packages[key], file)
		}
		return nil
	}))
	for name := range packages {
		must(corpus{}.Import(name))
	}
	var named []types.Type
	for _, object := range info.Defs {
		if _, ok := object.(*types.TypeName); ok {
			named = append(named, object.Type())
		}
	}
	for _, file := range files {
		collectCalls(file, named)
	}
	must(0, json.NewEncoder(os.Stdout).Encode(out))
}
