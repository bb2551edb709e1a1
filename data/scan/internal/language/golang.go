package language

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"errdex/data/scan/internal/syntax"
)

var (
	// goInspectors are the functions of an errors package that raise nothing.
	goInspectors = setOf("Is As Unwrap Cause Join")
	// goErrorPackages make errors with goConstructors, though their names do not end in "errors".
	goErrorPackages = setOf("errs eris errgo status")
	goConstructors  = setOf("New Newf Wrap Wrapf")
	// goTesters are the usual names of a test's handle, whose Errorf and Fatal no user ever sees.
	goTesters = setOf("T B F TB")
	// goLabels are the fields of an error that say where it happened, and not what.
	goLabels = setOf("Op Func Name Field Path Type Code Kind op fn name field path typ code kind")
)

// goReader walks one Go file.
type goReader struct {
	goTemplates
	start token.Pos
	sites []Site
	// errorTypes holds the file's types that have an Error method.
	errorTypes wordSet
	// wrappers holds the file's functions that pass a parameter on as a message, and how they raise it.
	wrappers map[string]Kind
	// function is the declaration being read, or nil; comment is that of any declaration.
	function *ast.FuncDecl
	comment  string
	// sentinel names the variable or constant being declared.
	sentinel string
	// panicEnd is where the arguments of the last call to panic end.
	panicEnd token.Pos
	// discarded is the last call whose result goes unused.
	discarded ast.Expr
}

func findInGo(source string) ([]Site, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution)
	if faults, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, &syntax.Error{Offset: faults[0].Pos.Offset, Cause: faults[0].Msg}
	}
	if err != nil || isNeverBuilt(file) {
		return nil, err
	}
	r := &goReader{errorTypes: wordSet{}, wrappers: map[string]Kind{}, start: file.FileStart}
	r.constants = map[string]ast.Expr{}
	for _, declaration := range file.Decls {
		r.learn(declaration)
	}
	r.sites, r.panicEnd = nil, token.NoPos
	for _, declaration := range file.Decls {
		r.read(declaration)
	}
	return r.sites, nil
}

// isNeverBuilt reports whether the file is marked as no part of its package, as generators and examples are.
func isNeverBuilt(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return c.Text == "//go:build ignore" })
	})
}

// learn notes the constants, error types and wrappers that code anywhere in the file may use.
func (r *goReader) learn(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if values, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.CONST && len(values.Names) == len(values.Values) {
				for i, name := range values.Names {
					r.constants[name.Name] = values.Values[i]
				}
			}
		}
	case *ast.FuncDecl:
		if name := printedErrorType(d); name != "" {
			r.errorTypes[name] = true
		}
		if kind, ok := r.wrapperKind(d); ok {
			r.wrappers[d.Name.Name] = kind
		}
	}
}

// wrapperKind reports whether a function of a few statements builds an error from a parameter that is named as a message.
func (r *goReader) wrapperKind(function *ast.FuncDecl) (Kind, bool) {
	const maxStatements, marker = 3, "\x00 the message"
	if function.Body == nil || len(function.Body.List) > maxStatements {
		return 0, false
	}
	for _, field := range function.Type.Params.List {
		if name, _ := goName(field.Type); name != "string" || len(field.Names) == 0 || !namesMessage(field.Names[0].Name) {
			continue
		}
		r.sites, r.function, r.locals = nil, function, variables[ast.Expr]{}
		r.bound = map[string]string{field.Names[0].Name: marker}
		ast.Inspect(function.Body, r.visit)
		r.bound = nil
		if at := slices.IndexFunc(r.sites, func(s Site) bool { return strings.Contains(s.Message, marker) }); at >= 0 {
			return r.sites[at].Kind, true
		}
	}
	return 0, false
}

// printedErrorType names the receiver of an Error method, and is "" for any other function.
func printedErrorType(function *ast.FuncDecl) string {
	if function == nil || function.Name.Name != "Error" || function.Recv.NumFields() != 1 || function.Type.Params.NumFields() > 0 {
		return ""
	}
	name, _ := goName(function.Recv.List[0].Type)
	return name
}

func (r *goReader) read(declaration ast.Decl) {
	r.function, r.sentinel, r.locals = nil, "", variables[ast.Expr]{}
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		r.function, r.comment = d, strings.TrimSpace(d.Doc.Text())
		ast.Inspect(d, r.visit)
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			values, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			comment := cmp.Or(values.Doc, values.Comment)
			if len(d.Specs) == 1 {
				comment = cmp.Or(values.Doc, d.Doc, values.Comment)
			}
			r.comment = strings.TrimSpace(comment.Text())
			r.readValues(values)
		}
	}
}

func (r *goReader) readValues(spec *ast.ValueSpec) {
	for i, value := range spec.Values {
		r.sentinel = ""
		if name := spec.Names[min(i, len(spec.Names)-1)].Name; namesRaiser(name) || name == strings.ToUpper(name) && name != "_" {
			r.sentinel = name
		}
		if class, _ := goName(spec.Type); class != "" && (r.errorTypes[class] || namesError(class)) {
			r.raise(value.Pos(), Site{Class: class}, phrase, []ast.Expr{value})
		}
		ast.Inspect(value, r.visit)
	}
}

func (r *goReader) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ExprStmt:
		r.discarded = n.X
	case *ast.CallExpr:
		r.visitCall(n)
	case *ast.CompositeLit:
		r.visitLiteral(n)
	case *ast.ReturnStmt:
		if class := printedErrorType(r.function); class != "" {
			r.raise(n.Pos(), Site{Class: class}, anyWord, n.Results)
		}
	case *ast.AssignStmt:
		if name, ok := n.Lhs[0].(*ast.Ident); ok && len(n.Lhs) == 1 && n.Tok != token.ADD_ASSIGN {
			r.locals.assign(name.Name, n.Rhs[0])
		}
	case *ast.ValueSpec:
		if len(n.Values) == 1 {
			r.locals.assign(n.Names[0].Name, n.Values[0])
		}
	}
	return true
}

func (r *goReader) visitCall(call *ast.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	name, receivers := goName(call.Fun)
	owner := ""
	if len(receivers) > 0 {
		owner = receivers[0]
	}
	site, w := Site{}, phrase
	wrapperKind, isWrapper := r.wrappers[name]
	switch {
	case name == "panic" || name == "throw":
		site.Kind, w, r.panicEnd = Panicked, anyWord, max(r.panicEnd, call.End())
	case name == "Errorf" && owner == "fmt", name == "New" && owner == "errors":
		w = anyWord
	case name == "Msg" || name == "Msgf":
		level := slices.IndexFunc(receivers, namesRaiser)
		if level < 0 {
			return
		}
		site.Kind, w = raiserKind(receivers[level], []string{"log"}), anyWord
	case isWrapper:
		site.Kind = wrapperKind
	case r.errorTypes[name]:
		site.Class = name
	case namesRaiser(name) && !r.isTester(owner):
		site = r.siteByName(call, name, receivers)
	case strings.HasSuffix(owner, "errors") && !goInspectors[name], goErrorPackages[owner] && goConstructors[name]:
		site.HTTPStatus = goHTTPStatus(call.Args, receivers)
	default:
		return
	}
	if site.Kind == Logged || site.Kind == Fatal || site.HTTPStatus > 0 || owner == "errors" {
		w = anyWord
	}
	// The bracket is on the method's own line in a chain of calls, and Pos would walk the whole chain.
	r.raise(call.Lparen, site, w, call.Args)
}

func (r *goReader) siteByName(call *ast.CallExpr, name string, receivers []string) Site {
	site := Site{Kind: raiserKind(name, receivers), HTTPStatus: goHTTPStatus(call.Args, receivers)}
	switch {
	case site.Kind != Raised || site.HTTPStatus > 0:
	case strings.HasPrefix(name, "Error") && r.discarded == ast.Expr(call) && !slices.Contains(receivers, "http"):
		site.Kind = Logged
	case isClass(name) && name != "Error" && strings.HasSuffix(name, "Error"):
		site.Class = name
	}
	return site
}

// isTester reports whether name is a parameter of the current function that holds a test's handle.
func (r *goReader) isTester(name string) bool {
	if r.function == nil || r.function.Type.Params.NumFields() == 0 {
		return false
	}
	first := r.function.Type.Params.List[0]
	class, _ := goName(first.Type)
	return goTesters[class] && len(first.Names) > 0 && first.Names[0].Name == name
}

func (r *goReader) visitLiteral(literal *ast.CompositeLit) {
	class, _ := goName(literal.Type)
	if !r.errorTypes[class] && !namesError(class) {
		return
	}
	var named, others []ast.Expr
	for _, element := range literal.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			others = append(others, element)
		} else if key, _ := goName(field.Key); namesMessage(key) {
			named = append(named, field.Value)
		} else if !goLabels[key] {
			others = append(others, field.Value)
		}
	}
	r.raise(literal.Pos(), Site{Class: class}, phrase, append(named, others...))
}

func (r *goReader) raise(at token.Pos, site Site, w wording, arguments []ast.Expr) {
	r.steps = maxMessageSteps
	site.Offset, site.Comment, site.Class = int(at-r.start), r.comment, cmp.Or(site.Class, r.sentinel)
	if at < r.panicEnd {
		site.Kind = Panicked
	}
	for _, message := range bestMessages(arguments, w, r.templates) {
		site.Message = message
		r.sites = append(r.sites, site)
	}
}
