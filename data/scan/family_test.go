package scan

import "testing"

func TestFamilyOnlyWhereClear(t *testing.T) {
	for message, want := range map[string]string{
		"drawer timed out after %s":           "timeout",
		"till: read timeout":                  "timeout",
		"invalid timeout: %v":                 "",
		"timeout must be positive":            "invalid-argument",
		"No till {name} found":                "not-found",
		"till doesn't exist":                  "not-found",
		"{not found} in the drawer":           "",
		"till: duplicate coin %q":             "already-exists",
		"failed to duplicate the key":         "",
		"%d coins exceeds the daily limit":    "limit-exceeded",
		"too many arguments":                  "",
		"failed to connect: drawer is closed": "",
		"coin is bent":                        "",
	} {
		if got := family(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
