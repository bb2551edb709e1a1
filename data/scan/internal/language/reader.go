package language

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errdex/data/scan/internal/syntax"
)

const (
	// maxAttributes is how many attributes or decorators may stand between a declaration and its comment.
	maxAttributes = 20
	// maxNameLength bounds a declaration's name, which each site inside it may repeat.
	maxNameLength = 200
)

// dialect is a language that is read from tokens.
type dialect struct {
	grammar syntax.Grammar
	// visit looks at token i: it declares, assigns or raises as the token says, and returns the next index to visit.
	visit func(r *reader, i int) int
	// literal returns the template of a string literal that begins at token i, and the index after it.
	literal func(r *reader, i int) (template string, next int, ok bool)
	// choices splits a conditional expression into the values that it may have. It may be nil.
	choices func(r *reader, e syntax.Range) []syntax.Range
	// formatters are the functions whose result is their first argument, filled in or translated.
	formatters wordSet
	// keepers are the methods and operators that leave the string before them a template.
	keepers wordSet
	// placeholder opens the placeholder for a concatenated expression.
	placeholder string
}

// declaration is a function, a type or a constant that the reader is inside.
type declaration struct {
	name string
	// end is the index of the first token after it.
	end int
	// errorType marks a type of error, or the code that prints one.
	errorType bool
	comment   func() string
	locals    variables[syntax.Range]
}

// reader walks the tokens of one file.
type reader struct {
	*syntax.File
	dialect *dialect
	// scopes holds the file itself, then the declarations around the current token.
	scopes []declaration
	sites  []Site
	// steps is the work that the current message may still take.
	steps int
	// tracing is the variable whose values are being read, which one of them may name again.
	tracing string
}

func (d *dialect) find(source string) ([]Site, error) {
	file, err := syntax.Lex(source, d.grammar)
	if err != nil {
		return nil, err
	}
	r := &reader{File: file, dialect: d}
	r.declare(declaration{end: len(file.Tokens), comment: func() string { return "" }})
	for i := 0; i < len(file.Tokens); i = d.visit(r, i) {
		for r.scope().end <= i {
			r.scopes = r.scopes[:len(r.scopes)-1]
		}
		if r.Text(i) == "+=" {
			if known := r.scope().locals[r.Text(i-1)]; known != nil {
				known.extended = true
			}
		}
	}
	return r.sites, nil
}

func (r *reader) scope() *declaration { return &r.scopes[len(r.scopes)-1] }

// outerScope returns the declaration around the current one, or the file.
func (r *reader) outerScope() *declaration { return &r.scopes[max(0, len(r.scopes)-2)] }

func (r *reader) declare(d declaration) {
	d.name, d.comment = d.name[:min(len(d.name), maxNameLength)], sync.OnceValue(d.comment)
	r.scopes = append(r.scopes, d)
}

// assign notes that the current scope gives a value to a name.
func (r *reader) assign(name string, value syntax.Range) {
	if r.scope().locals == nil {
		r.scope().locals = variables[syntax.Range]{}
	}
	r.scope().locals.assign(name, value)
}

// raise adds a site at token i for each message that the arguments may give.
func (r *reader) raise(i int, site Site, w wording, arguments []syntax.Range) {
	r.steps = maxMessageSteps
	site.Offset = r.Tokens[i].Start
	for _, message := range bestMessages(r.messageArguments(arguments), w, r.templates) {
		site.Message, site.Comment = message, r.scope().comment()
		site.HTTPStatus = cmp.Or(site.HTTPStatus, r.httpStatus(site.Class, arguments))
		r.sites = append(r.sites, site)
	}
}

// raiseByName adds the site of a call whose name alone says that it makes, raises or logs an error.
func (r *reader) raiseByName(call syntax.Call) {
	if !r.holdsText(call.Open) {
		return
	}
	adds := isCapitalised(call.Name) || call.Name == "append" || call.Name == "push"
	if held := adds && r.IsMember(call.At) && namesErrorHolder(r.Text(call.At-2)); !held && !namesRaiser(call.Name) {
		return
	}
	receivers, _ := r.Receivers(call.At)
	site, w := Site{Kind: raiserKind(call.Name, receivers)}, phrase
	if isClass(call.Name) {
		site.Class = call.Name
	} else if site.Kind != Raised {
		w = anyWord
	}
	r.raise(call.At, site, w, r.Arguments(call.Open))
}

// holdsText rules out cheaply the many calls without arguments.
func (r *reader) holdsText(open int) bool { return r.Inside(open).Len() > 0 }

// messageArguments returns the arguments that may hold the message: those named for one, then those without a name.
// The fields of an object among the arguments count as named arguments.
func (r *reader) messageArguments(arguments []syntax.Range) []syntax.Range {
	var named, plain []syntax.Range
	for _, argument := range r.withFields(arguments) {
		switch name, value := r.namedArgument(argument); {
		case name == "":
			plain = append(plain, value)
		case namesMessage(name):
			named = append(named, value)
		}
	}
	return append(named, plain...)
}

func (r *reader) withFields(arguments []syntax.Range) []syntax.Range {
	all := slices.Clip(arguments)
	for _, argument := range arguments {
		if r.Text(argument.From) == "{" && r.Next(argument.From) == argument.To {
			all = append(all, r.Arguments(argument.From)...)
		}
	}
	return all
}

func (r *reader) namedArgument(argument syntax.Range) (name string, value syntax.Range) {
	if sign := r.Text(argument.From + 1); argument.Len() > 2 && (sign == "=" || sign == ":") {
		return strings.Trim(r.Text(argument.From), `"'`), syntax.Range{From: argument.From + 2, To: argument.To}
	}
	return "", argument
}

// httpStatus returns a failure's status among the arguments, if the class or the argument's name says that it is one.
func (r *reader) httpStatus(class string, arguments []syntax.Range) int {
	for _, argument := range r.withFields(arguments) {
		name, value := r.namedArgument(argument)
		if value.Len() != 1 || r.At(value.From).Kind != syntax.Number {
			continue
		}
		status, _ := strconv.Atoi(r.Text(value.From))
		about := nameWords(class + "_" + name)
		if isFailureStatus(status) && (slices.Contains(about, "http") || slices.Contains(about, "status")) {
			return status
		}
	}
	return 0
}

func isFailureStatus(status int) bool { return status >= 400 && status <= 599 }

// lineStart returns the first token on the line of token i, where modifiers may come before a declaration's keyword.
func (r *reader) lineStart(i int) int {
	const maxModifiers = 12
	for n := 0; n < maxModifiers && !r.At(i).StartsLine && r.At(i).Parent < i-1; n++ {
		i = r.Previous(i)
	}
	return i
}

// blockEnd returns the index after the block or the semicolon that ends a declaration at token i.
func (r *reader) blockEnd(i int) int {
	end := r.Seek(i, func(i int) bool { return r.Text(i) == "{" || r.Text(i) == ";" })
	return r.Next(end)
}

// firstDecorator returns the start of the lines that begin with "@" above token i, or i if there are none.
func (r *reader) firstDecorator(i int) int {
	for range maxAttributes {
		above := r.lineStart(r.Previous(i))
		if r.Text(above) != "@" {
			break
		}
		i = above
	}
	return i
}

// thrownClass names the class in "throw new a.Class(…)" or "raise Class.make(…)", or is "" for a plain function.
func (r *reader) thrownClass(call syntax.Call) string {
	receivers, _ := r.Receivers(call.At)
	switch {
	case isCapitalised(call.Name):
		return call.Name
	case len(receivers) > 0 && isCapitalised(receivers[0]):
		return receivers[0]
	}
	return ""
}
