package language

import (
	"slices"
	"strconv"
	"strings"

	"errdex/data/scan/internal/syntax"
)

// findInJavaScript also reads TSX: the two differ from TypeScript only in that "<" may open an element.
func findInJavaScript(source string) ([]Site, error) { return scriptDialect(true).find(source) }

func findInTypeScript(source string) ([]Site, error) { return scriptDialect(false).find(source) }

var (
	scriptFormatters = setOf("format sprintf dedent String _ gettext")
	scriptKeepers    = setOf("trim trimStart trimEnd as satisfies")
	// scriptStatements look like a method's declaration: a word, a bracket and a block.
	scriptStatements = setOf("if for while switch catch with return await function")
)

func scriptDialect(elements bool) *dialect {
	literals := &scriptLiterals{elements: elements}
	return &dialect{
		grammar:     syntax.Grammar{LineComment: "//", BlockComments: true, Literal: literals.lex},
		visit:       visitScript,
		literal:     scriptLiteral,
		choices:     scriptChoices,
		formatters:  scriptFormatters,
		keepers:     scriptKeepers,
		placeholder: "${",
	}
}

func visitScript(r *reader, i int) int {
	if r.Tokens[i].Kind != syntax.Word {
		return i + 1
	}
	switch word := r.Text(i); {
	case word == "throw" && !r.IsMember(i):
		return visitThrow(r, i)
	case word == "class" && r.At(i+1).Kind == syntax.Word:
		end := r.blockEnd(i)
		base := r.PathEnd(r.find(syntax.Range{From: i, To: end}, "extends") + 1)
		declareScript(r, i+1, end, namesError(r.Text(i+1)) || base < end && namesError(r.Text(base)))
	case r.Text(i-1) == "function" || r.Text(i-1) == "*" && r.Text(i-2) == "function" || isScriptMethod(r, i):
		declareScript(r, i, scriptBodyEnd(r, i), false)
	case r.Text(i+1) == "=" || r.Text(i+1) == ":":
		visitScriptBinding(r, i)
	default:
		if call, ok := r.CallAt(i); ok {
			visitScriptCall(r, call)
		}
	}
	return i + 1
}

func visitThrow(r *reader, i int) int {
	first := i + 1
	if r.Text(first) == "new" {
		first++
	}
	name := r.PathEnd(first)
	call, ok := r.CallAt(name)
	if r.Text(name+1) == "<" {
		open := r.Seek(name, func(i int) bool { return r.Text(i) == "(" })
		call, ok = syntax.Call{Name: r.Text(name), At: name, Open: open}, r.Text(open) == "("
	}
	if !ok {
		r.raise(i, Site{}, anyWord, []syntax.Range{scriptExpression(r, i+1)})
		return i + 1
	}
	w := phrase
	if isCapitalised(call.Name) {
		w = anyWord
	}
	r.raise(i, Site{Class: r.thrownClass(call)}, w, r.Arguments(call.Open))
	return call.Open
}

func visitScriptCall(r *reader, call syntax.Call) {
	name := call.Name
	if r.Text(call.At-2) == "assert" && (name == "ok" || name == "equal" || name == "strictEqual") {
		name = "assert"
	}
	switch name {
	case "super":
		if class := r.outerScope(); class.errorType {
			r.raise(call.At, Site{Class: class.name}, phrase, r.Arguments(call.Open))
		}
	case "invariant", "assert":
		if arguments := r.Arguments(call.Open); len(arguments) > comparedArguments(call) {
			r.raise(call.At, Site{}, phrase, arguments[comparedArguments(call):])
		}
	case "send", "json", "end":
		// response.status(404).send("…")
		if open := r.Previous(call.At - 1); r.Text(open-1) == "status" {
			if status, _ := strconv.Atoi(r.Text(open + 1)); isFailureStatus(status) {
				r.raise(call.At, Site{HTTPStatus: status}, anyWord, r.Arguments(call.Open))
			}
		}
	case "reject":
		r.raise(call.At, Site{}, phrase, r.Arguments(call.Open))
	case "Error":
		r.raise(call.At, Site{Class: call.Name}, anyWord, r.Arguments(call.Open))
	default:
		r.raiseByName(call)
	}
}

// comparedArguments is how many arguments of an assertion come before its message.
func comparedArguments(call syntax.Call) int {
	if lastWord(call.Name) == "equal" {
		return 2
	}
	return 1
}

// visitScriptBinding reads "name = value", "name: Type = value" or "name: value" at token i.
// It is a declaration if the value is a function, or a variable of the file.
func visitScriptBinding(r *reader, i int) {
	before := r.Text(i - 1)
	declared := before == "const" || before == "let" || before == "var"
	sign := i + 1
	if declared {
		sign = r.find(scriptExpression(r, i), "=")
	}
	value := scriptExpression(r, sign+1)
	if r.Text(sign) == "=" && !r.IsMember(i) && (declared || r.At(i).StartsLine) {
		r.assign(r.Text(i), value)
	}
	if class := r.outerScope(); class.errorType && r.Text(i) == "message" && r.Text(i-2) == "this" {
		r.raise(i, Site{Class: class.name}, phrase, []syntax.Range{value})
	}
	isFunction := r.find(value, "=>") < value.To || r.find(value, "function") < value.To
	if isFunction && (declared || r.At(i).StartsLine || r.IsMember(i)) || declared && r.At(i).Parent < 0 {
		declareScript(r, i, value.To, false)
	}
}

// isScriptMethod reports whether token i names a method: a block follows its parameters or their type.
func isScriptMethod(r *reader, i int) bool {
	open := i + 1
	if r.Text(open) == "<" && r.Text(r.At(i).Parent) == "{" {
		open = r.Seek(open, func(i int) bool { return r.Text(i) == "(" || r.Text(i) == ";" })
	}
	if r.Text(open) != "(" || scriptStatements[r.Text(i)] || r.IsMember(i) {
		return false
	}
	after, before := r.Text(r.Next(open)), r.Text(i-1)
	return after == "{" || after == ":" && before != "case" && before != "new" &&
		(r.At(i-1).Kind != syntax.Operator || before == ";" || before == ",") && r.Text(r.At(i).Parent) == "{"
}

// scriptBodyEnd returns the index after the body of the function named at token i, passing over braces in its types.
func scriptBodyEnd(r *reader, i int) int {
	return r.Next(r.Seek(i, func(i int) bool {
		return r.Text(i) == ";" || r.Text(i) == "{" && !slices.Contains([]string{":", "<", "|", "&", ",", "extends"}, r.Text(i-1))
	}))
}

// scriptExpression returns the expression at token first. A line break ends it unless an operator is on either side.
func scriptExpression(r *reader, first int) syntax.Range {
	typeEnd := first
	return syntax.Range{From: first, To: r.Seek(first, func(i int) bool {
		if r.Text(i) == "<" && i >= typeEnd {
			typeEnd = typeArgumentsEnd(r, i)
		}
		return r.Text(i) == ";" || r.Text(i) == "," && i >= typeEnd ||
			i > first && r.At(i).StartsLine && r.At(i).Kind != syntax.Operator && r.At(i-1).Kind != syntax.Operator
	})}
}

// typeArgumentsEnd returns the index of the ">" that closes the "<" at token open, or open if that is a comparison.
func typeArgumentsEnd(r *reader, open int) int {
	const maxTokens = 64
	for i, depth := open, 0; i < open+maxTokens && r.Text(i) != ";" && r.Text(i) != "="; i++ {
		if text := r.Text(i); r.At(i).Kind == syntax.Operator && text != "=>" {
			if depth += strings.Count(text, "<") - strings.Count(text, ">"); depth <= 0 {
				return i
			}
		}
	}
	return open
}

func declareScript(r *reader, name, end int, errorType bool) {
	r.declare(declaration{name: r.Text(name), end: end, errorType: errorType, comment: func() string {
		// JSDoc's tags and the directives of tools are not prose.
		comment, _, _ := strings.Cut("\n"+r.CommentAbove(r.firstDecorator(r.lineStart(name))), "\n@")
		comment, _, _ = strings.Cut(comment, "\neslint-")
		return strings.TrimSpace(comment)
	}})
}

// scriptChoices splits "condition ? a : b", "a || b" and "a ?? b".
func scriptChoices(r *reader, e syntax.Range) []syntax.Range {
	if at := r.find(e, "?"); at < e.To {
		return r.either(syntax.Range{From: at + 1, To: e.To}, ":")
	}
	if choices := r.either(e, "||"); choices != nil {
		return choices
	}
	return r.either(e, "??")
}

func scriptLiteral(r *reader, i int) (template string, next int, ok bool) {
	if text, ok := r.stringAt(i); ok {
		return syntax.Escapes{}.Decode(text[1 : len(text)-1]), i + 1, true
	}
	if tag := r.PathEnd(i); r.At(i).Kind == syntax.Word && r.Text(tag+1) == "`" {
		i = tag + 1
	}
	if r.Text(i) != "`" || !r.afford(r.Inside(i)) {
		return "", i, false
	}
	var text strings.Builder
	for part := i + 1; part < r.At(i).Last; part = r.Next(part) {
		code := r.Written(r.Inside(part))
		switch {
		case len(r.Text(part)) > maxMessageLength:
			return "", i, false
		case r.At(part).Kind != syntax.Open:
			text.WriteString(syntax.Escapes{}.Decode(r.Text(part)))
		case len(code) > 2*maxPlaceholderName || strings.ContainsAny(code, "{}`\n"):
			text.WriteString(r.placeholder(r.Inside(part)))
		default:
			text.WriteString("${" + code + "}")
		}
	}
	return text.String(), r.Next(i), true
}
