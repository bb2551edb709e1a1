package language

import (
	"strings"

	"errdex/data/scan/internal/syntax"
)

var rust = dialect{
	grammar:     syntax.Grammar{LineComment: "//", BlockComments: true, NestedComments: true, Literal: lexRustLiteral},
	visit:       visitRust,
	literal:     rustLiteral,
	choices:     rustChoices,
	formatters:  setOf("format format_args formatdoc indoc from Borrowed Owned Some"),
	keepers:     setOf("to_string to_owned into as_str as_ref clone trim"),
	placeholder: "{",
}

// rustCall says how a macro (with its "!") or a method raises, and how many arguments come before its message.
type rustCall struct {
	kind Kind
	skip int
}

var rustCalls = map[string]rustCall{
	"bail!": {}, "anyhow!": {}, "eyre!": {}, "miette!": {}, "format_err!": {}, "whatever!": {}, "ensure!": {skip: 1},
	"panic!": {kind: Panicked}, "unreachable!": {kind: Panicked}, "unimplemented!": {kind: Panicked}, "todo!": {kind: Panicked},
	"assert!": {kind: Panicked, skip: 1}, "assert_eq!": {kind: Panicked, skip: 2}, "assert_ne!": {kind: Panicked, skip: 2},
	"error!": {kind: Logged}, "expect": {kind: Panicked}, "expect_err": {kind: Panicked},
	"context": {}, "with_context": {}, "wrap_err": {}, "wrap_err_with": {}, "chain_err": {}, "whatever_context": {},
}

// rustErrorMakers take an error of any type, or a closure that gives one.
var rustErrorMakers = setOf("Err ok_or ok_or_else map_err")

func findInRust(source string) ([]Site, error) { return rust.find(source) }

func visitRust(r *reader, i int) int {
	if r.Text(i) == "#" {
		return visitRustAttribute(r, i)
	}
	if r.Tokens[i].Kind != syntax.Word {
		return i + 1
	}
	switch r.Text(i) {
	case "fn", "enum", "struct", "trait", "macro_rules":
		if r.At(i+1).Kind == syntax.Word || r.Text(i+1) == "!" {
			declareRust(r, i, r.Text(i+1), r.Text(i+1) == "fmt" && r.scope().errorType)
			return i + 2
		}
	case "impl":
		header := syntax.Range{From: i, To: r.blockEnd(i)}
		if at := r.find(header, "for"); r.Text(at-1) == "Display" {
			name := r.Text(r.PathEnd(at + 1))
			declareRust(r, i, name, namesRustError(name))
		}
	case "let", "const", "static":
		statement := syntax.Range{From: i, To: r.Seek(i, func(i int) bool { return r.Text(i) == ";" || r.Text(i) == "fn" })}
		if r.Text(i+1) == "mut" {
			i++
		}
		r.assign(r.Text(i+1), syntax.Range{From: r.find(statement, "=") + 1, To: statement.To})
	default:
		visitRustCall(r, i)
	}
	return i + 1
}

func visitRustCall(r *reader, i int) {
	call, ok := r.CallAt(i)
	if !ok && r.Text(i+1) == "{" && isCapitalised(r.Text(i)) && r.Text(i+3) == ":" {
		call, ok = syntax.Call{Name: r.Text(i), At: i, Open: i + 1}, true
	}
	if !ok || !r.holdsText(call.Open) {
		return
	}
	key := call.Name
	if call.Macro {
		key = strings.TrimPrefix(key, "debug_") + "!"
	}
	if known, ok := rustCalls[key]; ok || rustErrorMakers[key] {
		arguments := r.Arguments(call.Open)
		r.raise(i, Site{Kind: known.kind}, anyWord, arguments[min(known.skip, len(arguments)):])
		return
	}
	switch {
	case r.scope().errorType && (key == "write!" || key == "writeln!" || key == "write_str" || key == "pad"):
		arguments := r.Arguments(call.Open)
		r.raise(i, Site{Class: r.outerScope().name}, phrase, arguments[:min(2, len(arguments))])
	case r.Text(i-1) == "::" && (namesRustError(r.Text(i-2)) || r.Text(i-2) == "Status"):
		class := r.Text(i - 2)
		if isCapitalised(call.Name) {
			class += "::" + call.Name
		}
		r.raise(i, Site{Class: class}, phrase, r.Arguments(call.Open))
	case isReturnedAsError(r, call):
		r.raise(i, Site{Class: r.thrownClass(call)}, phrase, r.Arguments(call.Open))
	case key != "compile_error!":
		r.raiseByName(call)
	}
}

func namesRustError(name string) bool {
	return isCapitalised(name) && (namesError(name) || strings.HasSuffix(name, "ErrorKind"))
}

// isReturnedAsError reports whether call makes the value of an Err(…) or its like, whatever it is named.
func isReturnedAsError(r *reader, call syntax.Call) bool {
	open := r.At(call.At).Parent
	if call.Macro || r.dialect.formatters[call.Name] || !r.keepsTemplate(r.Next(call.Open), r.Inside(open).To) {
		return false
	}
	if r.Text(open) == "{" && (r.Text(open-1) == "|" || r.Text(open-1) == "||") {
		open = r.At(open).Parent
	}
	return rustErrorMakers[r.Text(open-1)]
}

func declareRust(r *reader, i int, name string, errorType bool) {
	r.declare(declaration{name: name, end: r.blockEnd(i), errorType: errorType, comment: func() string { return rustComment(r, i) }})
}

// rustComment returns the comment of the item at token i, which may stand above or among its attributes.
func rustComment(r *reader, i int) string {
	i = r.lineStart(i)
	for range maxAttributes {
		above := r.Previous(i) - 1
		if comment := r.CommentAbove(i); comment != "" || r.Text(above) != "#" {
			return comment
		}
		i = above
	}
	return ""
}

// rustChoices passes from a closure, a block, an "if" or a "match" to the values that it may have.
func rustChoices(r *reader, e syntax.Range) (choices []syntax.Range) {
	if at := r.find(e, ";"); at < e.To {
		return []syntax.Range{{From: at + 1, To: e.To}}
	}
	switch r.Text(e.From) {
	case "move", "||":
		return []syntax.Range{{From: e.From + 1, To: e.To}}
	case "|":
		return []syntax.Range{{From: r.find(syntax.Range{From: e.From + 1, To: e.To}, "|") + 1, To: e.To}}
	case "if":
		for i := e.From; i < e.To; i = r.Next(i) {
			if r.Text(i) == "{" {
				choices = append(choices, r.Inside(i))
			}
		}
	case "match":
		arms := r.Inside(r.Previous(e.To))
		if !r.afford(arms) {
			return nil
		}
		for arm := range r.Split(arms, ",") {
			choices = append(choices, syntax.Range{From: r.find(arm, "=>") + 1, To: arm.To})
		}
	}
	return choices
}
