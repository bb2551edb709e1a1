package language

import (
	"go/ast"
	"go/token"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// goTemplates makes templates of the expressions of one Go file.
type goTemplates struct {
	constants map[string]ast.Expr
	locals    variables[ast.Expr]
	// bound gives parameters a text, to see whether a function passes them on.
	bound map[string]string
	// steps is the work that the current message may still take.
	steps int
}

// templates returns each template that an expression may give, or none if it is not made from literal text.
func (g *goTemplates) templates(e ast.Expr) []string {
	name, ok := e.(*ast.Ident)
	if !ok || g.locals[name.Name] == nil {
		if template, ok := g.template(e); ok && g.steps >= 0 {
			return []string{template}
		}
		return nil
	}
	var all []string
	for _, value := range g.locals.use(name.Name) {
		if template, ok := g.template(value); ok && g.steps >= 0 {
			all = append(all, template)
		}
	}
	return all
}

func (g *goTemplates) template(e ast.Expr) (string, bool) {
	if g.steps--; g.steps < 0 {
		return "", false
	}
	switch e := e.(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING && len(e.Value) <= maxMessageLength {
			g.steps -= len(e.Value) / bytesPerStep
			text, err := strconv.Unquote(e.Value)
			return text, err == nil
		}
	case *ast.ParenExpr:
		return g.template(e.X)
	case *ast.Ident:
		if text, ok := g.bound[e.Name]; ok {
			return text, true
		}
		if value, ok := g.constants[e.Name]; ok && g.locals[e.Name] == nil {
			return g.template(value)
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return g.joined([]ast.Expr{e.X, e.Y}, "")
		}
	case *ast.CallExpr:
		return g.formatted(e)
	}
	return "", false
}

func (g *goTemplates) formatted(call *ast.CallExpr) (string, bool) {
	if len(call.Args) == 0 {
		return "", false
	}
	switch name, _ := goName(call.Fun); name {
	case "Sprintf", "sprintf":
		if templates := g.templates(call.Args[0]); len(templates) == 1 {
			return templates[0], true
		}
	case "Sprint":
		return g.joined(call.Args, "")
	case "Sprintln":
		return g.joined(call.Args, " ")
	}
	return "", false
}

// joined makes one template of several expressions, of which at least one must be literal.
func (g *goTemplates) joined(operands []ast.Expr, separator string) (string, bool) {
	var parts []string
	literal := false
	for _, operand := range operands {
		if g.steps < 0 {
			return "", false
		}
		part, ok := g.template(operand)
		if !ok {
			part = "%s"
		}
		parts, literal = append(parts, part), literal || ok
	}
	return strings.Join(parts, separator), literal
}

// goName returns the last name of a function or a type, and those before it, nearest first: c, then b and a, for a.b().c.
func goName(e ast.Expr) (name string, receivers []string) {
	const maxParts = 16
	add := func(part string) {
		if name == "" {
			name = part
		} else {
			receivers = append(receivers, part)
		}
	}
	for range maxParts {
		switch part := e.(type) {
		case *ast.Ident:
			add(part.Name)
			return name, receivers
		case *ast.SelectorExpr:
			add(part.Sel.Name)
			e = part.X
		case *ast.CallExpr:
			e = part.Fun
		case *ast.StarExpr:
			e = part.X
		case *ast.IndexExpr:
			e = part.X
		default:
			return name, receivers
		}
	}
	return name, receivers
}

// goStatuses maps the names of net/http's constants, in lower case, to their values.
var goStatuses = sync.OnceValue(func() map[string]int {
	statuses := map[string]int{"statusproxyauthrequired": http.StatusProxyAuthRequired, "statusteapot": http.StatusTeapot}
	for status := http.StatusBadRequest; isFailureStatus(status); status++ {
		statuses["status"+strings.ToLower(strings.ReplaceAll(http.StatusText(status), " ", ""))] = status
	}
	delete(statuses, "status")
	return statuses
})

// goHTTPStatus returns the status that an argument names, or that is given as a number to package http, or 0.
func goHTTPStatus(arguments []ast.Expr, receivers []string) int {
	for _, argument := range arguments {
		if number, ok := argument.(*ast.BasicLit); ok && slices.Contains(receivers, "http") {
			if status, _ := strconv.Atoi(number.Value); isFailureStatus(status) {
				return status
			}
		}
		if name, _ := goName(argument); strings.HasPrefix(name, "Status") {
			return goStatuses()[strings.ToLower(name)]
		}
	}
	return 0
}
