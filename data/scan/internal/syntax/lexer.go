// Package syntax splits source text into tokens, and reads calls and lists from them.
// It knows brackets, words and comments; each language adds its own literals.
package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxNesting bounds the recursion for code inside literals inside code.
const maxNesting = 200

// Grammar is what the lexer must know of a language.
type Grammar struct {
	LineComment string
	// BlockComments are /* these */; NestedComments lets one hold another.
	BlockComments, NestedComments bool
	// Literal reads a string or another form of the language's own at l.Pos, and reports whether there was one.
	Literal func(l *Lexer) bool
}

// Error is a fault in source text, at a byte offset.
type Error struct {
	Offset int
	Cause  string
}

func (e *Error) Error() string { return e.Cause }

// Lexer reads a file. A Grammar's Literal moves it on with Emit.
type Lexer struct {
	File
	Pos int

	grammar    Grammar
	open       int // the innermost unclosed bracket, or -1
	nesting    int
	startsLine bool
	err        *Error
}

// Lex returns the tokens of source, whose lines end in "\n". Its error is an *Error.
func Lex(source string, grammar Grammar) (*File, error) {
	const bytesPerToken = 8
	l := &Lexer{grammar: grammar, open: -1, startsLine: true}
	l.File = File{Source: source, Tokens: make([]Token, 0, len(source)/bytesPerToken)}
	if strings.HasPrefix(source, "#!") && !strings.HasPrefix(source, "#![") {
		l.Pos = l.LineEnd()
	}
	for l.More() {
		l.step()
	}
	if l.open >= 0 {
		l.Fail(l.Tokens[l.open].Start, fmt.Sprintf("%q is never closed", l.Text(l.open)))
	}
	if l.err != nil {
		return nil, l.err
	}
	return &l.File, nil
}

// More reports whether there is text left to read, and no fault so far.
func (l *Lexer) More() bool { return l.Pos < len(l.Source) && l.err == nil }

// Rest is the text that is left to read.
func (l *Lexer) Rest() string { return l.Source[l.Pos:] }

// LineEnd is the offset at which the current line ends.
func (l *Lexer) LineEnd() int {
	if n := strings.IndexByte(l.Rest(), '\n'); n >= 0 {
		return l.Pos + n
	}
	return len(l.Source)
}

// Fail stops the lexer. The first fault is the one reported.
func (l *Lexer) Fail(offset int, cause string) {
	if l.err == nil {
		l.err = &Error{Offset: offset, Cause: cause}
	}
}

// Emit makes a token of the next length bytes.
func (l *Lexer) Emit(kind Kind, length int) {
	index := len(l.Tokens)
	token := Token{Kind: kind, StartsLine: l.startsLine, Start: l.Pos, End: l.Pos + length, Last: index, Parent: l.open}
	switch kind {
	case Open:
		l.open = index
	case Close:
		l.Tokens[l.open].Last = index
		l.open = l.Tokens[l.open].Parent
	}
	l.Tokens = append(l.Tokens, token)
	l.Pos, l.startsLine = token.End, false
}

// Quoted emits a literal that begins with skip bytes and runs to the first closer that no backslash escapes.
func (l *Lexer) Quoted(kind Kind, skip int, closer string, multiline bool) {
	rest := l.Rest()
	for i := skip; i < len(rest) && (multiline || rest[i] != '\n'); i++ {
		if rest[i] == '\\' {
			i++
		} else if rest[i] == closer[0] && strings.HasPrefix(rest[i:], closer) {
			l.Emit(kind, i+len(closer))
			return
		}
	}
	l.Fail(l.Pos, "a string is never closed")
}

// Embedded reads code inside a literal: an opening bracket of the given length, and all up to its partner.
func (l *Lexer) Embedded(length int) {
	if l.nesting++; l.nesting > maxNesting {
		l.Fail(l.Pos, fmt.Sprintf("literals are nested more than %d deep", maxNesting))
	}
	outer := l.open
	for l.Emit(Open, length); l.More() && l.open != outer; {
		l.step()
	}
	l.nesting--
}

// SkipComment passes over a comment at l.Pos, and reports whether there was one.
func (l *Lexer) SkipComment() bool {
	rest := l.Rest()
	if rest[0] == l.grammar.LineComment[0] && strings.HasPrefix(rest, l.grammar.LineComment) {
		l.Pos = l.LineEnd()
		return true
	}
	if !l.grammar.BlockComments || !strings.HasPrefix(rest, "/*") {
		return false
	}
	depth := 1
	for i := 2; i+1 < len(rest); i++ {
		if rest[i] == '*' && rest[i+1] == '/' {
			if depth, i = depth-1, i+1; depth == 0 {
				l.Pos += i + 1
				return true
			}
		} else if l.grammar.NestedComments && rest[i] == '/' && rest[i+1] == '*' {
			depth, i = depth+1, i+1
		}
	}
	l.Fail(l.Pos, "a comment is never closed")
	return true
}

func (l *Lexer) step() {
	rest := l.Rest()
	switch c := rest[0]; {
	case c == '\n':
		l.Pos, l.startsLine = l.Pos+1, true
	case c <= ' ':
		for l.Pos++; l.Pos < len(l.Source) && l.Source[l.Pos] == ' '; {
			l.Pos++
		}
	case c == '\\' && strings.HasPrefix(rest, "\\\n"):
		l.Pos += 2
	case c == '(' || c == '[' || c == '{':
		l.Emit(Open, 1)
	case c == ')' || c == ']' || c == '}':
		l.closeBracket(c)
	case l.SkipComment() || l.grammar.Literal(l):
	case c >= '0' && c <= '9':
		l.Emit(Number, WordLength(rest))
	case isWordByte(c):
		l.Emit(Word, WordLength(rest))
	default:
		l.Emit(Operator, operatorLength(rest))
	}
}

func (l *Lexer) closeBracket(closer byte) {
	opener := "([{"[strings.IndexByte(")]}", closer)]
	if l.open < 0 || l.Source[l.Tokens[l.open].End-1] != opener {
		l.Fail(l.Pos, fmt.Sprintf("unexpected %q", string(closer)))
		return
	}
	l.Emit(Close, 1)
}

// WordLength is the length of the name or number that text begins with.
func WordLength(text string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func operatorLength(text string) int {
	switch text[:min(2, len(text))] {
	case "::", "=>", "->", "==", "!=", "<=", "+=", "++", "--", "||", "&&", "??", "?.":
		return 2
	}
	return 1
}
