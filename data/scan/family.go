package scan

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"errdex/data/scan/internal/language"
)

// familyRule gives a family to a message that has one of its phrases and none of its exceptions.
// Phrases are separated by commas. In one, "^" and "$" are the ends of a clause, and "*" is a few words.
type familyRule struct {
	family, phrases, exceptions string
}

var familyRules = []familyRule{
	{"timeout", "timed out, deadline exceeded, timeout $, ^ timeout while, ^ timeout waiting, timeout after, timeout exceeded, timeout expired",
		"invalid, negative, set, setting, must, parse, missing, with, without, bad"},
	{"not-found", "not found, no such, does not exist, doesn't exist, could not find, couldn't find, cannot find, can't find, " +
		"unable to find, failed to find, not be found, ^ no * found, could not locate, unable to locate", "expected, internal error"},
	{"permission-denied", "permission denied, access denied, access is denied, operation not permitted, ^ forbidden $, not authorized, " +
		"not authorised, insufficient permissions, insufficient privileges, not have permission", ""},
	{"already-exists", "already exists, already exist, already registered, already defined, already in use, already taken, ^ duplicate", ""},
	{"authentication-failed", "authentication failed, failed to authenticate, invalid credentials, bad credentials, invalid password, " +
		"incorrect password, wrong password, login failed, not authenticated, unauthenticated, ^ unauthorized $, invalid api key", ""},
	{"connection-failed", "connection refused, connection reset, connection failed, connection lost, failed to connect, could not connect, " +
		"couldn't connect, unable to connect, cannot connect, can't connect, error connecting, broken pipe, no route to host", ""},
	{"resource-closed", "already closed, is closed, was closed, been closed, on closed, on a closed, of closed, to closed, from closed, after close", ""},
	{"limit-exceeded", "too many, too large, too long, too big, too deep, limit exceeded, limit reached, quota exceeded, rate limit, " +
		"exceeds * limit, exceeded * limit, exceeds * maximum, exceeded * maximum, exceeds * max, exceeded * max, ^ maximum * exceeded",
		"arguments, args, colons, values, parameters, invalid"},
	{"out-of-range", "out of range, out of bounds, outside * range", ""},
	{"unsupported-operation", "not supported, unsupported, not implemented, unimplemented, not yet implemented, not yet supported, " +
		"does not support, doesn't support, no longer supported", ""},
	{"parse-error", "failed to parse, cannot parse, can't parse, could not parse, couldn't parse, unable to parse, error parsing, " +
		"parse error, syntax error, invalid syntax, malformed, unexpected token, unterminated, invalid json", ""},
	{"type-mismatch", "type mismatch, mismatched types, wrong type, incompatible type, incompatible types, must be a string, " +
		"must be a function, must be an integer, must be a number, must be a boolean, must be an object, must be an array, " +
		"must be str, must be bytes, must be callable, must be an instance, must be of type, is not a function, is not callable",
		"between, greater, less, range, positive, length"},
	{"missing-required-value", "missing required, is required $, are required $, must be provided, must be specified, " +
		"must not be empty, cannot be empty, can't be empty", ""},
	{"invalid-argument", "invalid argument, invalid arguments, invalid parameter, illegal argument, bad argument, invalid option, " +
		"invalid value for, must be positive, must be non negative, must not be negative, must be greater than", ""},
	{"operation-cancelled", "was cancelled, was canceled, operation cancelled, operation canceled, request cancelled, request canceled", ""},
}

// family suggests a backgroundTag for a message. It is "" unless exactly one family fits.
func family(message string) string {
	words := clauseWords(message)
	suggestion := ""
	for _, rule := range compiledFamilyRules() {
		if !hasAnyPhrase(words, rule.phrases) || hasAnyPhrase(words, rule.exceptions) {
			continue
		}
		if suggestion != "" {
			return ""
		}
		suggestion = rule.family
	}
	return suggestion
}

// phrases holds each phrase's further words under its first.
type phrases map[string][][]string

type compiledFamilyRule struct {
	family              string
	phrases, exceptions phrases
}

var compiledFamilyRules = sync.OnceValue(func() []compiledFamilyRule {
	var compiled []compiledFamilyRule
	for _, rule := range familyRules {
		compiled = append(compiled, compiledFamilyRule{rule.family, parsePhrases(rule.phrases), parsePhrases(rule.exceptions)})
	}
	return compiled
})

// clauseEnd stands among a message's words for the punctuation between clauses.
const clauseEnd = "|"

func parsePhrases(list string) phrases {
	parsed := phrases{}
	for phrase := range strings.SplitSeq(strings.NewReplacer("^", clauseEnd, "$", clauseEnd).Replace(list), ",") {
		if words := strings.Fields(phrase); len(words) > 0 {
			parsed[words[0]] = append(parsed[words[0]], words[1:])
		}
	}
	return parsed
}

// clauseWords returns the printed words of a message in lower case, with clauseEnd around each clause.
func clauseWords(message string) []string {
	words := []string{clauseEnd}
	for field := range strings.FieldsSeq(strings.ToLower(language.Literal(message))) {
		for word := range strings.FieldsFuncSeq(field, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '_' }) {
			words = append(words, word)
		}
		if strings.ContainsAny(field[len(field)-1:], ":;.!") {
			words = append(words, clauseEnd)
		}
	}
	return append(words, clauseEnd)
}

func hasAnyPhrase(words []string, list phrases) bool {
	for i, word := range words {
		if slices.ContainsFunc(list[word], func(rest []string) bool { return beginsWith(words[i+1:], rest) }) {
			return true
		}
	}
	return false
}

func beginsWith(words, phrase []string) bool {
	const maxGap = 3
	switch {
	case len(phrase) == 0:
		return true
	case phrase[0] != "*":
		return len(words) > 0 && words[0] == phrase[0] && beginsWith(words[1:], phrase[1:])
	}
	for gap := range min(maxGap+1, len(words)) {
		if beginsWith(words[gap:], phrase[1:]) {
			return true
		}
	}
	return false
}
