package language

import (
	"slices"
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
	"Err": {}, "ok_or": {}, "ok_or_else": {}, "map_err": {},
}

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
	if known, ok := rustCalls[key]; ok {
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

// isReturnedAsError reports whether call makes the value of an Err(…), whatever it is named.
func isReturnedAsError(r *reader, call syntax.Call) bool {
	open := r.At(call.At).Parent
	return r.Text(open-1) == "Err" && r.PathEnd(open+1) == call.At && r.Text(call.At-1) != "." && !r.dialect.formatters[call.Name]
}

// visitRustAttribute reads a message from the attribute at token i, or skips the item that it marks as a test.
func visitRustAttribute(r *reader, i int) int {
	open, inner := i+1, r.Text(i+1) == "!"
	if inner {
		open++
	}
	if r.Text(open) != "[" {
		return i + 1
	}
	name, next := r.PathEnd(open+1), r.Next(open)
	switch r.Text(name) {
	case "test", "bench", "cfg":
		switch {
		case r.Text(name) == "cfg" && !needsTest(r, name+1):
		case !inner:
			return max(next, min(r.blockEnd(next), r.Seek(next, func(i int) bool { return endsRustField(r, next, i) })))
		case r.At(i).Parent >= 0:
			return r.At(r.At(i).Parent).Last
		default:
			return len(r.Tokens)
		}
	case "error", "fail", "snafu", "display":
		raiseRustAttribute(r, i, name+1)
	}
	return next
}

// endsRustField reports whether token i is the comma after a field, a variant or an arm that begins at token first.
func endsRustField(r *reader, first, i int) bool {
	return r.Text(i) == "," && slices.Contains([]string{":", "=>", ",", "(", "::"}, r.Text(first+1))
}

// needsTest reports whether the condition in the bracket at index open is "test" or "all(test, …)".
func needsTest(r *reader, open int) bool {
	if r.Text(open+1) == "all" {
		open += 2
	}
	return slices.ContainsFunc(r.Arguments(open), func(e syntax.Range) bool { return r.Written(e) == "test" })
}

// raiseRustAttribute adds the site of #[error("…")] or its like, which names the type or variant after it.
func raiseRustAttribute(r *reader, i, open int) {
	if r.Text(open+1) == "display" {
		open += 2
	}
	message := syntax.Range{From: open + 1, To: open + 2}
	item := r.Seek(i, func(i int) bool { return r.At(i).Kind == syntax.Word && isCapitalised(r.Text(i)) })
	class := r.Text(item)
	if keyword := r.Text(item - 1); keyword != "struct" && keyword != "enum" {
		class = r.scope().name + "::" + class
	}
	if r.Text(i+2) == "display" && !namesRustError(strings.Split(class, "::")[0]) {
		return
	}
	outer := r.scope().comment
	r.declare(declaration{end: i + 1, comment: func() string {
		if own := rustComment(r, item); own != "" {
			return own
		}
		return outer()
	}})
	r.raise(i, Site{Class: class}, anyWord, []syntax.Range{message})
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

// rustChoices passes from a closure to its value.
func rustChoices(r *reader, e syntax.Range) []syntax.Range {
	switch r.Text(e.From) {
	case "move", "||":
		return []syntax.Range{{From: e.From + 1, To: e.To}}
	case "|":
		return []syntax.Range{{From: r.find(syntax.Range{From: e.From + 1, To: e.To}, "|") + 1, To: e.To}}
	}
	return nil
}
