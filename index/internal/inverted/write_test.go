package inverted

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBatchesThatCannotBeSavedFailWithTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bleve")
	w, err := Create(t.Context(), path, 3)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Abandon() //nolint:errcheck // The index is already lost.
	if err := os.RemoveAll(path); err != nil {
		t.Fatal(err)
	}
	for number := range 3 {
		doc := NewDocument(number)
		doc.AddKeys("code", "e42")
		if err := w.Add([]*Document{doc}); err == nil || !strings.Contains(err.Error(), "no such file") {
			t.Fatalf("batch %d: got %v", number, err)
		}
	}
}
