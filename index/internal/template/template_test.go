package template

import (
	"strings"
	"testing"
)

// reading shows text as it is printed and each placeholder as «name», with # if it is numeric and ? if doubtful.
func reading(t Template) string {
	var shown strings.Builder
	for _, part := range t.Parts() {
		if !part.Placeholder {
			shown.WriteString(part.Printed)
			continue
		}
		shown.WriteString("«" + part.Name)
		if part.Numeric {
			shown.WriteString("#")
		}
		if part.Doubtful {
			shown.WriteString("?")
		}
		shown.WriteString("»")
	}
	return shown.String()
}

var readings = []struct{ message, want string }{
	{"open %s: %w", "open «»: «»"},
	{"got %q, %+v, %#v and %T", "got «», «», «» and «»"},
	{"%.*s at %5d, %-8.2f, %lu, %zu, %lld, %08x", "«» at «#», «#», «#», «#», «#», «»"},
	{"%2$s before %1$s, %[1]v", "«» before «», «»"},
	{"%(name)r is %(age)3d, %<city>s, %{town}", "«name» is «age#», «city», «town»"},
	{"%d%% of %s took %dms%n", "«#»% of «» took «#»ms\n"},
	{"%%s is no verb", "%s is no verb"},
	{`waited %" PRIu64 " ticks for %@`, "waited «» ticks for «»"},
	{"cannot load %1 from %2", "cannot load «?» from «?»"},
	{"disk 90%full, 50% of it, 100% done, %", "disk 90%full, 50% of it, 100% done, %"},
	{"see %TEMP% or a%20file%2Fname", "see %TEMP% or a%20file%2Fname"},

	{"{} {0} {:?} {:#x} {0,number} {0:N2}", "«» «» «» «» «» «»"},
	{"{name!r} {size:>8} {self.path} {x=} {when:%Y-%m}", "«name» «size» «self.path» «x» «when»"},
	{"{len(rows)} of {', '.join(names)} in {d['k']}", "«» of «» in «»"},
	{"expected {{ but got }} after {}", "expected { but got } after «»"},
	{"set {{{name}}} and {{}}", "set {«name»} and {}"},
	{"rule {{ rule }} is off", "rule «rule?» is off"},
	{"order #{} costs ${:.2f}", "order #«» costs $«»"},
	{`send {"a": {"b": 1}} or { c }`, `send {"a": {"b": 1}} or { c }`},
	{"Point{x=%d, y=%d} in {{%d}}", "Point{x=«#», y=«#»} in {{«#»}}"},
	{"%T is not interface{}", "«?» is not interface«?»"},
	{"missing { or '}'", "missing { or '}'"},

	{"no ${user.name} in ${unclosed", "no «user.name» in ${unclosed"},
	{"no ${list.map(x => `${x.id}`).join('}')} here", "no «» here"},
	{"no #{@name} in #{h.map { |k| k }}", "no «name» in «»"},
	{`no \(name) in \(list.joined(separator: ")"))`, "no «name» in «»"},
	{"no $name in {$this->list} for <user>, $5 or List<int>", "no «name?» in «» for «user?», $5 or List<int>"},

	{`pool + " is idle for " + since(start, "s") + "ms."`, "«pool» is idle for «»ms."},
	{"'bad ' + kind +\n  ' at \"' + path + '\"'", `bad «kind» at "«path»"`},
	{`No shelf " + id + " in the store`, "No shelf «id» in the store"},
	{`'No shelf '.$id.' in ' . $this->name`, "No shelf «id» in «»"},
	{`"shelf " << id << " is full\n"`, "shelf «id» is full\n"},
	{"\"one \"\n  \"two\"", "one two"},
	{`expected "+" or "-"`, `expected "+" or "-"`},
	{`write 'a' + 'b' as one`, `write 'a' + 'b' as one`},
	{`first\nsecond \"%s\"`, "first\nsecond \"«»\""},
	{`use "\n" in C:\new`, `use "\n" in C:\new`},
}

func TestParse(t *testing.T) {
	for _, c := range readings {
		if got := reading(Parse(c.message)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.message, got, c.want)
		}
	}
}

func TestLiteralKeepsOnlyWordsThatMayBePrinted(t *testing.T) {
	if got, want := Parse("no {shelf} for <img>: 9%%").Literal(), "no   for  img : 9%"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range readings {
		f.Add(c.message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		joined, afterText := "", false
		for _, part := range Parse(message).Parts() {
			if part.Text == "" || afterText && !part.Placeholder {
				t.Fatalf("an empty or split part after %q", joined)
			}
			joined, afterText = joined+part.Text, !part.Placeholder
		}
		if joined != message {
			t.Fatalf("the parts join to %q", joined)
		}
	})
}
