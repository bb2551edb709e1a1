// Package template splits an error message, as its source writes it, into printed text and placeholders.
// It knows no message's language, so it reads every common form at once.
package template

import "strings"

// Part is a run of text or one placeholder.
type Part struct {
	// Text is as the message writes it, so that the parts join to the message.
	Text string
	// Printed is what a program prints for a run of text: Text, with its escapes undone.
	Printed     string
	Placeholder bool
	// Name is the name that a placeholder gives its value, if any.
	Name string
	// Numeric marks a placeholder that prints only numbers.
	Numeric bool
	// Doubtful marks a placeholder that may be plain text, as "<name>" and "$name" often are.
	Doubtful bool
}

// Template is a parsed message.
type Template struct {
	parts []Part
}

// Parse reads any message: whatever is not a placeholder is text.
func Parse(message string) Template {
	var b builder
	if terms := concatenation(message); terms != nil {
		b.addTerms(terms)
	} else {
		b.addFormat(message, writtenAsSource(message))
	}
	return Template{parts: b.finish()}
}

// Parts returns the parts in order. No two runs of text are neighbours. The caller must not change them.
func (t Template) Parts() []Part { return t.parts }

// Literal returns the printed words, with a space for each placeholder.
func (t Template) Literal() string {
	var text strings.Builder
	for _, part := range t.parts {
		switch {
		case !part.Placeholder:
			text.WriteString(part.Printed)
		case part.Doubtful && part.Name != "":
			text.WriteString(" " + part.Name + " ")
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// builder gathers parts, joining neighbouring runs of text.
type builder struct {
	parts            []Part
	written, printed []byte
}

func (b *builder) addText(written, printed string) {
	b.written = append(b.written, written...)
	b.printed = append(b.printed, printed...)
}

func (b *builder) addPlaceholder(part Part) {
	b.flush()
	part.Placeholder = true
	b.parts = append(b.parts, part)
}

func (b *builder) flush() {
	if len(b.written) > 0 {
		b.parts = append(b.parts, Part{Text: string(b.written), Printed: string(b.printed)})
		b.written, b.printed = b.written[:0], b.printed[:0]
	}
}

// finish returns the parts. One message has one style, so where verbs meet braces either may be text.
func (b *builder) finish() []Part {
	b.flush()
	var verbs, others bool
	for _, part := range b.parts {
		if part.Placeholder && !part.Doubtful {
			verbs, others = verbs || part.Text[0] == '%', others || part.Text[0] != '%'
		}
	}
	for i := range b.parts {
		if verbs && others && b.parts[i].Placeholder {
			b.parts[i].Doubtful = true
		}
	}
	return b.parts
}
