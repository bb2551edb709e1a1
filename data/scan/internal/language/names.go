package language

import (
	"slices"
	"strings"
)

// wordSet is a set of names.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	errorNouns = setOf("err errs error errors errorf errf exception exc failure fault")
	raiseVerbs = setOf("fail failf fatal fatalf panic panicf throw throwf raise abort die bail")
	// faultAdjectives begin the names of functions that report bad input, such as invalidToken.
	faultAdjectives = setOf("invalid illegal unexpected malformed")
	// inspectVerbs begin the names of functions that look at an error which was raised elsewhere.
	inspectVerbs = setOf("is has as on match matches contains equal expect expected ignore ignored suppress find lookup " +
		"register define catch filter clear remove test mock")
	loggerNames = setOf("log logs logger logging console slog klog glog logrus zap zerolog sugar tracing winston pino")
	// messageNames are what a parameter or a field is called that holds an error's text.
	messageNames = setOf("message msg errmsg format fmt reason detail details description desc text why problem error err string")
)

// nameWords splits a name in camelCase or snake_case into lower-case words.
func nameWords(name string) []string {
	var words []string
	isUpper := func(i int) bool { return i < len(name) && name[i] >= 'A' && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && name[i] >= 'a' && name[i] <= 'z' }
	lower, start := strings.Map(lowerASCII, name), 0
	for i := 0; i <= len(name); i++ {
		gap := i == len(name) || name[i] == '_' || name[i] == '$'
		if !gap && (i == start || !isUpper(i) || isUpper(i-1) && !isLower(i+1)) {
			continue
		}
		if i > start {
			words = append(words, lower[start:i])
		}
		if start = i; gap {
			start++
		}
	}
	return words
}

func lowerASCII(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}

func lastWord(name string) string {
	if words := nameWords(name); len(words) > 0 {
		return words[len(words)-1]
	}
	return ""
}

// namesErrorHolder reports whether a receiver is a module of errors or a list that gathers them.
func namesErrorHolder(name string) bool {
	return name == "errors" || name == "exceptions" || name == "exc"
}

// namesError reports whether a type or a package is called after errors, as ParseError and apierrors are.
func namesError(name string) bool {
	last := lastWord(name)
	return errorNouns[last] || strings.HasSuffix(last, "errors")
}

// namesRaiser reports whether a function is called as one that makes or raises an error would be.
func namesRaiser(name string) bool {
	words := nameWords(name)
	if len(words) == 0 || inspectVerbs[words[0]] {
		return false
	}
	last := words[len(words)-1]
	return raiseVerbs[words[0]] || raiseVerbs[last] || faultAdjectives[words[0]] || strings.HasSuffix(last, "error") ||
		slices.ContainsFunc(words, func(word string) bool { return errorNouns[word] })
}

func namesMessage(name string) bool { return messageNames[lastWord(name)] }

func namesLogger(name string) bool { return loggerNames[lastWord(name)] }

func isCapitalised(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z'
}

// isClass reports whether a function's name is that of a type: capitalised, and no verb.
func isClass(name string) bool { return isCapitalised(name) && !strings.HasPrefix(name, "New") }

// raiserKind tells the kind of site from the names of a function for which namesRaiser holds, and of its receivers.
func raiserKind(name string, receivers []string) Kind {
	words := nameWords(name)
	switch {
	case len(words) > 1 && words[0] != "log" && isCapitalised(name) && errorNouns[words[len(words)-1]]:
		// FatalError and PanicError are types like any other.
		return Raised
	case slices.Contains(words, "panic") || slices.Contains(words, "panicf"):
		return Panicked
	case strings.HasPrefix(words[0], "fatal") || words[0] == "die":
		return Fatal
	case words[0] == "log" || words[0] == "print" || slices.ContainsFunc(receivers, namesLogger):
		return Logged
	}
	return Raised
}
