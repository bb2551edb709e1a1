package data

import (
	"slices"
	"strings"
	"testing"
)

func TestDeriveSlug(t *testing.T) {
	for _, c := range []struct{ code, message, file, want string }{
		{"", "No seat {0} in coach %q", "a.go", "no-seat-0-in-coach-q"},
		{"E_NO_SEAT", "no seat", "a.go", "e-no-seat"},
		{"410", "Ticket is gone", "a.go", "410-ticket-is-gone"},
		{"-32001", "席がありません", "a.go", "32001"},
		{"", "席がありません", "src/Seat_Map.java", "seat-map"},
		{"", "{}", "unknown", "error"},
		{"", "", "", "error"},
		{"", strings.Repeat("abcdefg ", 9), "", strings.Repeat("abcdefg-", 6) + "abcdefg"},
		{"", strings.Repeat("a", 58) + " b c", "", strings.Repeat("a", 58) + "-b"},
		{"", strings.Repeat("a", 70), "", strings.Repeat("a", 60)},
	} {
		if got := DeriveSlug(c.code, c.message, c.file); got != c.want {
			t.Errorf("DeriveSlug(%q, %q, %q) = %q, want %q", c.code, c.message, c.file, got, c.want)
		}
	}
}

func TestFreeSlugAddsTheMessageThenTheStemThenTheID(t *testing.T) {
	record := &Record{ID: "0123456789abcdef", ErrorCode: "EFULL", ErrorMessage: "coach full", FilePath: "x/seats.go"}
	want := []string{"efull", "efull-coach-full", "efull-seats", "efull-012345", "efull-0123456789abcdef"}
	var got []string
	for range want {
		got = append(got, FreeSlug(record, func(slug string) bool { return slices.Contains(got, slug) }))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
