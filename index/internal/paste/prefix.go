package paste

import "strings"

// maxPrefixBytes bounds how far into a line a log's prefix is looked for.
const maxPrefixBytes = 400

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	levels        = wordSet("trace debug info notice warn warning err error severe fatal critical crit panic log")
	routineLevels = wordSet("trace debug info notice warn warning log")
	dates         = wordSet("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun AM PM UTC GMT")
)

// messageStart returns where the message starts in the head of a line: after the time, level, logger, place
// or exception class that stands before it. It is 0 if there is no such prefix.
func messageStart(head string) int {
	start, plainWords, stamped := 0, 0, false
	for i := 0; i < min(len(head), maxPrefixBytes) && plainWords <= 3; {
		end := tokenEnd(head, i)
		token := head[i:end]
		for i = end; i < len(head) && isSpace(head[i]); {
			i++
		}
		switch label := strings.HasSuffix(token, ":"); {
		case label && (stamped || plainWords <= 1 || isErrorName(token)):
			start, plainWords, stamped = i, 0, false
		case isTime(token), isLevel(token) && (stamped || isUpper(at(token, 1))):
			start, plainWords, stamped = i, 0, true
		case plainWords == 0 && (dates[token] || token == "-" || token == "|" || token[0] == '[' && token[len(token)-1] == ']'),
			stamped && (token == "-" || token == "|" || token[0] == '['):
			start, plainWords = i, 0
		default:
			if name, _, ok := strings.Cut(token, "="); ok && isMessageField(name) {
				return end - len(token) + len(name) + 1
			}
			if !stamped || isLower(token[0]) && !strings.ContainsAny(token, ".=-_") {
				plainWords++
			}
		}
	}
	return start
}

// tokenEnd returns the end of the word, or of the group in square brackets, that starts at text[i].
func tokenEnd(text string, i int) int {
	if text[i] == '[' {
		i += max(0, strings.IndexByte(text[i:min(len(text), i+maxPrefixBytes)], ']'))
	}
	for i++; i < len(text) && !isSpace(text[i]); {
		i++
	}
	return i
}

func isMessageField(name string) bool {
	return name == "msg" || name == "message" || name == "error" || name == "err"
}

func isLevel(token string) bool {
	return len(token) <= 12 && levels[strings.ToLower(strings.Trim(token, "[]<>:!"))]
}

// isErrorName recognises "ValueError:" and "java.io.IOException:".
func isErrorName(token string) bool {
	token = strings.TrimSuffix(token, ":")
	return strings.HasSuffix(token, "Error") || strings.HasSuffix(token, "Exception")
}

// isTime recognises a date or a time of day, by two like separators between digits.
func isTime(token string) bool {
	token = strings.TrimPrefix(token, "[")
	for _, separator := range []byte(":-/") {
		count := 0
		for i := 1; i < len(token)-1; i++ {
			if token[i] == separator && isDigit(token[i-1]) && isDigit(token[i+1]) {
				count++
			}
		}
		if count >= 2 && isDigit(token[0]) && (separator == ':' || len(token) <= 10) {
			return true
		}
	}
	return false
}
