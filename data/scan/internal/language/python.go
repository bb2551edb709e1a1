package language

import (
	"slices"
	"strings"

	"errdex/data/scan/internal/syntax"
)

var python = dialect{
	grammar:     syntax.Grammar{LineComment: "#", Literal: lexPythonString},
	visit:       visitPython,
	literal:     pythonLiteral,
	choices:     pythonChoices,
	formatters:  setOf("_ gettext gettext_lazy ugettext ugettext_lazy ngettext dedent cleandoc str"),
	keepers:     setOf("% format format_map strip lstrip rstrip"),
	placeholder: "{",
}

// pythonSignals are raised to steer a program, and carry no message.
var pythonSignals = setOf("StopIteration StopAsyncIteration SkipTest")

func findInPython(source string) ([]Site, error) { return python.find(source) }

func visitPython(r *reader, i int) int {
	token := r.Tokens[i]
	if token.Kind != syntax.Word {
		return i + 1
	}
	switch word := r.Text(i); {
	case word == "def" || word == "class":
		declarePython(r, i)
		return i + 2
	case word == "raise":
		call, ok := r.CallAt(r.PathEnd(i + 1))
		if !ok || r.At(i+1).StartsLine {
			break
		}
		if !pythonSignals[call.Name] {
			raisePython(r, i, call)
		}
		return call.Open
	case word == "return" && r.scope().name == "__str__" && r.outerScope().errorType:
		r.raise(i, Site{Class: r.outerScope().name}, phrase, []syntax.Range{pythonStatement(r, i+1)})
	case word == "assert":
		statement := pythonStatement(r, i+1)
		statement.From = r.find(statement, ",") + 1
		r.raise(i, Site{Class: "AssertionError"}, anyWord, []syntax.Range{statement})
	case token.StartsLine && token.Parent < 0 && r.Text(i+1) == "=":
		r.assign(word, pythonStatement(r, i+2))
	default:
		if call, ok := r.CallAt(i); ok {
			visitPythonCall(r, call)
		}
	}
	return i + 1
}

func raisePython(r *reader, i int, call syntax.Call) {
	site := Site{Class: r.thrownClass(call)}
	if call.Name != "ValidationError" || r.Text(call.Open+1) != "{" {
		r.raise(i, site, anyWord, r.Arguments(call.Open))
		return
	}
	// Django and its like take a message for each field of a form.
	for _, field := range r.Arguments(call.Open + 1) {
		_, message := r.namedArgument(field)
		r.raise(i, site, phrase, []syntax.Range{message})
	}
}

func visitPythonCall(r *reader, call syntax.Call) {
	switch call.Name {
	case "__init__":
		if class := r.outerScope(); class.errorType {
			r.raise(call.At, Site{Class: class.name}, phrase, r.Arguments(call.Open))
		}
	case "exit":
		r.raise(call.At, Site{Kind: Fatal, Class: "SystemExit"}, phrase, r.Arguments(call.Open))
	case "critical":
		r.raise(call.At, Site{Kind: Fatal}, anyWord, r.Arguments(call.Open))
	case "log":
		if arguments := r.Arguments(call.Open); len(arguments) > 1 && r.Text(arguments[0].To-1) == "ERROR" {
			r.raise(call.At, Site{Kind: Logged}, anyWord, arguments[1:])
		}
	default:
		r.raiseByName(call)
	}
}

// pythonStatement returns the rest of the statement from token i.
func pythonStatement(r *reader, i int) syntax.Range {
	return syntax.Range{From: i, To: r.Seek(i, func(i int) bool { return r.At(i).StartsLine || r.Text(i) == ";" })}
}

// declarePython opens the function or class whose keyword is token i. It ends with the lines that are indented deeper.
func declarePython(r *reader, i int) {
	// Python itself refuses deeper blocks, so the search for each one's end crosses a token a bounded number of times.
	const maxBlockDepth = 100
	first := r.lineStart(i)
	if len(r.scopes) > maxBlockDepth || first < i-1 || !r.At(first).StartsLine {
		return
	}
	indent := func(i int) int { return r.Tokens[i].Start - strings.LastIndexByte(r.Source[:r.Tokens[i].Start], '\n') }
	end, own := i+1, indent(first)
	for end < r.scope().end && (!r.Tokens[end].StartsLine || indent(end) > own) {
		end = r.Next(end)
	}
	name := r.Text(i + 1)
	errorType := r.Text(i) == "class" && (namesError(name) ||
		r.Text(i+2) == "(" && slices.ContainsFunc(r.Arguments(i+2), func(base syntax.Range) bool { return namesError(r.Text(base.To - 1)) }))
	r.declare(declaration{name: name, end: end, errorType: errorType, comment: func() string {
		body := r.find(syntax.Range{From: i, To: end}, ":") + 1
		if r.At(body).Kind == syntax.String {
			return dedent(decodePythonString(r.Text(body)))
		}
		return r.CommentAbove(r.firstDecorator(first))
	}})
}

// dedent removes the indentation that the lines after a docstring's first have in common.
func dedent(docstring string) string {
	lines := strings.Split(docstring, "\n")
	common := len(docstring)
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			common = min(common, len(line)-len(text))
		}
	}
	for i, line := range lines[1:] {
		lines[i+1] = line[min(common, len(line)):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// pythonChoices splits "a if condition else b" and "a or b".
func pythonChoices(r *reader, e syntax.Range) []syntax.Range {
	if at := r.find(e, "if"); at < e.To {
		return []syntax.Range{{From: e.From, To: at}, {From: r.find(e, "else") + 1, To: e.To}}
	}
	return r.either(e, "or")
}
