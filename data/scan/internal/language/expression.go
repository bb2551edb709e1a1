package language

import (
	"iter"
	"slices"
	"strings"

	"errdex/data/scan/internal/syntax"
)

// templates returns each template that an expression may give, or none if it is not made from literal text.
func (r *reader) templates(e syntax.Range) []string {
	if e.Len() <= 0 || !r.afford(e) {
		return nil
	}
	if r.dialect.choices != nil {
		if choices := r.dialect.choices(r, e); choices != nil {
			return r.templatesOfEach(choices)
		}
	}
	if r.find(e, "+") == e.To {
		return r.operand(e, true)
	}
	return r.joined(r.Split(e, "+"), "")
}

// afford charges the current message a step for each token of e outside brackets, and reports whether it had them.
func (r *reader) afford(e syntax.Range) bool {
	for i := e.From; i < e.To && r.steps >= 0; i = r.Next(i) {
		r.steps--
	}
	return r.steps >= 0
}

func (r *reader) templatesOfEach(expressions []syntax.Range) []string {
	var all []string
	for _, e := range expressions {
		all = append(all, r.templates(e)...)
	}
	return all[:min(len(all), maxChoices)]
}

func (r *reader) placeholder(e syntax.Range) string {
	// The value of str(x) or quote(x) is best known as x.
	if call, ok := r.CallAt(r.PathEnd(e.From)); ok && r.Next(call.Open) == e.To {
		e = r.Inside(call.Open)
	}
	return r.dialect.placeholder + placeholderName(strings.TrimPrefix(r.Written(e), "&")) + "}"
}

// operand reads an expression without a "+". Only one that stands alone is traced through any variable:
// inside a longer message, a variable is a placeholder unless it is named as a constant or a message.
func (r *reader) operand(e syntax.Range, alone bool) []string {
	i := e.From
	if r.Text(i) == "&" {
		i++
	}
	if template, next, ok := r.dialect.literal(r, i); ok {
		if r.steps -= len(template) / bytesPerStep; !r.keepsTemplate(next, e.To) {
			return nil
		}
		return []string{template}
	}
	name := r.Text(i)
	if call, ok := r.CallAt(r.PathEnd(i)); ok && r.dialect.formatters[call.Name] && !r.isFormatMethod(call) {
		if arguments := r.Arguments(call.Open); len(arguments) > 0 && r.keepsTemplate(r.Next(call.Open), e.To) {
			return r.templates(arguments[0])
		}
		return nil
	}
	switch {
	case name == "[":
		return r.joinedList(i, e.To)
	case !r.keepsTemplate(r.Next(i), e.To):
		return nil
	case name == "(" || name == "{":
		return r.templates(r.Inside(i))
	case r.At(i).Kind == syntax.Word && (alone || name == strings.ToUpper(name) || namesMessage(name)):
		return r.traced(name, alone)
	}
	return nil
}

// traced returns the templates of a variable of the current declaration, the one around it or the file.
func (r *reader) traced(name string, alone bool) []string {
	if name == r.tracing {
		return nil
	}
	defer func(outer string) { r.tracing = outer }(r.tracing)
	r.tracing = name
	for _, scope := range []*declaration{r.scope(), r.outerScope(), &r.scopes[0]} {
		values := scope.locals.use(name)
		if values == nil {
			continue
		}
		templates := r.templatesOfEach(values)
		switch {
		case alone:
		case len(values) != 1 || len(templates) != 1:
			return nil
		case scope.locals[name].extended:
			templates[0] += r.dialect.placeholder + "more}"
		}
		return templates
	}
	return nil
}

// isFormatMethod tells text.format(value), whose template comes before the dot, from util.format(text, value).
func (r *reader) isFormatMethod(call syntax.Call) bool {
	return r.Text(call.At-1) == "." && r.dialect.keepers[call.Name]
}

// keepsTemplate reports whether the tokens after a string only fill it in, trim it or convert it.
func (r *reader) keepsTemplate(i, end int) bool {
	const maxKeepers = 4
	for n := 0; n < maxKeepers && i < end && r.Text(i) == "." && r.dialect.keepers[r.Text(i+1)]; n++ {
		i = r.Next(i + 2)
	}
	return i >= end || r.dialect.keepers[r.Text(i)]
}

// joinedList reads ["a", b].join(" "), where the list opens at token i.
func (r *reader) joinedList(i, end int) []string {
	join, ok := r.CallAt(r.Next(i) + 1)
	if !ok || join.Name != "join" || r.Next(join.Open) != end || !r.afford(r.Inside(i)) {
		return nil
	}
	separator, _, ok := r.dialect.literal(r, join.Open+1)
	if !ok {
		return nil
	}
	return r.joined(r.Split(r.Inside(i), ","), separator)
}

// joined makes one template of several operands, or none unless one of them is literal.
func (r *reader) joined(operands iter.Seq[syntax.Range], separator string) []string {
	var parts []string
	var values []int
	for operand := range operands {
		var templates []string
		if r.find(operand, "+") < operand.To {
			templates = r.templates(operand)
		} else {
			templates = r.operand(operand, false)
		}
		if len(templates) != 1 {
			templates, values = []string{r.placeholder(operand)}, append(values, len(parts))
		}
		parts = append(parts, templates[0])
	}
	if len(values) == len(parts) || r.steps < 0 {
		return nil
	}
	// A template keeps to one style of placeholder, or readers take some for text.
	if slices.ContainsFunc(parts, hasVerb) {
		for _, i := range values {
			parts[i] = "%s"
		}
	}
	return []string{strings.Join(parts, separator)}
}

// stringAt returns the text of token i if it is a string that is short enough to be part of a message.
func (r *reader) stringAt(i int) (string, bool) {
	text := r.Text(i)
	return text, r.At(i).Kind == syntax.String && len(text) <= maxMessageLength
}

// find returns the index of the first token of e, outside brackets, that has the given text, or e.To.
func (r *reader) find(e syntax.Range, text string) int {
	if at := r.Seek(e.From, func(i int) bool { return i >= e.To || r.Text(i) == text }); at < e.To && r.Text(at) == text {
		return at
	}
	return e.To
}

// either splits e at the first operator that chooses between its two sides, or returns nil if it has none.
func (r *reader) either(e syntax.Range, operator string) []syntax.Range {
	at := r.find(e, operator)
	if at == e.To {
		return nil
	}
	return []syntax.Range{{From: e.From, To: at}, {From: at + 1, To: e.To}}
}
