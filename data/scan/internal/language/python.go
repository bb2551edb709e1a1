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
			r.raise(i, Site{Class: r.thrownClass(call)}, anyWord, r.Arguments(call.Open))
		}
		return call.Open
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
	if len(r.scopes) > maxBlockDepth || first < i-1 {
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

// pythonLiteral joins strings that follow one another.
func pythonLiteral(r *reader, i int) (template string, next int, ok bool) {
	for next = i; next == i || r.At(next).Parent >= 0 || !r.At(next).StartsLine; next++ {
		text, ok := r.stringAt(next)
		if !ok || len(template) > maxMessageLength {
			break
		}
		template += decodePythonString(text)
	}
	return template, next, next > i
}

func decodePythonString(literal string) string {
	prefix, quote := pythonOpener(literal)
	body := literal[len(prefix)+len(quote) : len(literal)-len(quote)]
	if strings.ContainsAny(prefix, "rR") {
		return body
	}
	return syntax.Escapes{KeepUnknown: true}.Decode(body)
}

// pythonOpener returns the letters and the quotes that open a string at the start of text. The quote is "" if none does.
func pythonOpener(text string) (prefix, quote string) {
	for i := 0; i < min(3, len(text)); i++ {
		switch text[i] {
		case '"', '\'':
			if strings.HasPrefix(text[i:], `"""`) || strings.HasPrefix(text[i:], "'''") {
				return text[:i], text[i : i+3]
			}
			return text[:i], text[i : i+1]
		case 'r', 'R', 'b', 'B', 'u', 'U', 'f', 'F', 't', 'T':
		default:
			return "", ""
		}
	}
	return "", ""
}

func lexPythonString(l *syntax.Lexer) bool {
	prefix, quote := pythonOpener(l.Rest())
	switch {
	case quote == "":
		return false
	case !strings.ContainsAny(prefix, "fFtT"):
		l.Quoted(syntax.String, len(prefix)+len(quote), quote, len(quote) > 1)
	default:
		if length := formattedLength(l.Rest(), 0); length > 0 {
			l.Emit(syntax.String, length)
		} else {
			l.Fail(l.Pos, "a string is never closed")
		}
	}
	return true
}

// formattedLength measures the string at the start of text, or is 0 if it never ends.
// The fields of an f-string may hold further strings, in any quotes.
func formattedLength(text string, nesting int) int {
	const maxNesting = 20
	prefix, quote := pythonOpener(text)
	formatted := strings.ContainsAny(prefix, "fFtT")
	// Quotes open no string in a field's format, as in {x:'^9}.
	brackets, inFormat := 0, false
	for i := len(prefix) + len(quote); i < len(text) && nesting < maxNesting; i++ {
		switch c := text[i]; {
		case c == '\\' && !strings.HasPrefix(text[i+1:], "{"):
			i++
		case brackets == 0 && strings.HasPrefix(text[i:], quote):
			return i + len(quote)
		case brackets == 0 && c == '\n' && len(quote) == 1:
			return 0
		case !formatted:
		case brackets == 0 && strings.HasPrefix(text[i:], "{{"):
			i++
		case c == '{' || brackets > 0 && !inFormat && (c == '(' || c == '['):
			brackets++
		case brackets > 0 && (c == '}' || !inFormat && (c == ')' || c == ']')):
			brackets--
			inFormat = inFormat && brackets > 0
		case brackets == 1 && c == ':':
			inFormat = true
		case brackets > 0 && !inFormat && (c == '"' || c == '\''):
			length := formattedLength(text[i:], nesting+1)
			if length == 0 {
				return 0
			}
			i += length - 1
		}
	}
	return 0
}
