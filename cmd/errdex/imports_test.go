package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"data": {}, "static": {}, "index": {"data"}, "templates": {"data", "static"},
		"web": {"index", "data", "templates", "static"}, "cmd": {"web", "index", "data", "templates", "static"},
	}
	knownOnlyTo := map[string]string{"github.com/blevesearch/": "index", "github.com/labstack/": "web"}
	folderOf := func(path string) string { return strings.Split(path, "/")[1] }

	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "errdex/...").Output()
	if err != nil || len(listing) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		folder := folderOf(paths[0])
		allowed, known := mayImport[folder]
		if !known {
			t.Errorf("%s is in no folder of the architecture", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "errdex/") && folderOf(imported) != folder && !slices.Contains(allowed, folderOf(imported)) {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
			for library, owner := range knownOnlyTo {
				if strings.HasPrefix(imported, library) && folder != owner {
					t.Errorf("%s imports %s, which only %s may know", paths[0], imported, owner)
				}
			}
		}
	}
}
