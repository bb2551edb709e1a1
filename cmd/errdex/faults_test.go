package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const storeFile = "state/store/records.zst"

// withHistory is a desk whose catalogue has a live record, the kiln, and a retired one, the wheel.
func withHistory(t *testing.T) (d *desk, store string) {
	d = newDesk(t)
	d.write("records.jsonl", kiln, wheel)
	d.run("index", "records.jsonl").want(0)
	d.write("records.jsonl", kiln)
	d.run("index", "records.jsonl").want(0, "1 retired")
	return d, d.read(storeFile)
}

func (d *desk) wantHistory(store string) {
	d.Helper()
	if d.read(storeFile) != store {
		d.Error("the record store changed")
	}
	d.run("search", "thermocouple").want(0, kilnID)
	d.run("show", wheelID).want(0, "left the catalogue")
}

func TestAFailedSourceChangesNothing(t *testing.T) {
	d, store := withHistory(t)
	d.write("cut.json", "["+wheel+","+kiln[:40])
	d.write("table.csv", "repo,errorMessage", "a/b,c")
	for _, source := range []string{"missing.jsonl", "cut.json", "table.csv"} {
		d.run("index", "records.jsonl", source).want(2, source)
	}
	d.write("records.jsonl")
	d.run("index", "records.jsonl").want(2, "records.jsonl")

	server := d.serve("missing.jsonl")
	server.want("/api/errors/"+kilnID, 200)
	if log := d.read("serve.log"); !containsAll(log, []string{"the build failed", "missing.jsonl"}) {
		t.Errorf("the log does not name the cause:\n%s", log)
	}
	d.wantHistory(store)
}

func TestAKilledBuildChangesNothing(t *testing.T) {
	d, store := withHistory(t)
	d.write("many.jsonl", filler(10_000)...)
	build := d.command("index", "many.jsonl")
	d.must(build.Start())
	d.eventually("the new index to be begun", func() bool {
		indexes, _ := os.ReadDir(d.path("state/index"))
		return len(indexes) > 1
	})
	d.must(build.Process.Kill())
	if build.Wait() == nil {
		t.Fatal("the build ended before it was killed")
	}
	d.wantHistory(store)
	d.run("index", "records.jsonl").want(0, "Nothing has changed")
	if left, _ := filepath.Glob(d.path("state/*/*")); len(left) != 2 {
		t.Errorf("want one store and one index, and found %q", left)
	}
}

func TestAFullDiskChangesNothing(t *testing.T) {
	d, store := withHistory(t)
	d.write("many.jsonl", filler(2000)...)
	d.finish(d.shell(`ulimit -f 64 && exec "$0" index many.jsonl`)).want(2, "file too large")
	d.wantHistory(store)
	d.run("index", "many.jsonl").want(0)
}

func TestADamagedIndexIsMadeAgain(t *testing.T) {
	d, store := withHistory(t)
	d.must(filepath.WalkDir(d.path("state/index"), func(path string, entry os.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(entry.Name(), ".zap") {
			return err
		}
		return os.Truncate(path, 100)
	}))
	d.serve().want("/api/search?q=thermocouple", 200, kilnID)
	if log := d.read("serve.log"); !strings.Contains(log, "making it again") {
		t.Errorf("the log does not tell of it:\n%s", log)
	}
	d.wantHistory(store)
}

func TestAStoreFromTheFutureIsRefusedUntouched(t *testing.T) {
	d, store := withHistory(t)
	future := strings.Replace(store, "errdex store\x01", "errdex store\x63", 1)
	d.must(os.WriteFile(d.path(storeFile), []byte(future), 0o600))
	for _, arguments := range [][]string{{"serve"}, {"serve", "records.jsonl"}, {"index", "records.jsonl"}, {"search", "kiln"}} {
		d.run(arguments...).want(2, "99")
	}
	if d.read(storeFile) != future {
		t.Error("the record store changed")
	}
}

func TestMassRetirementStopsAndPrintsTheCommandThatKeepsBoth(t *testing.T) {
	d := newDesk(t)
	d.write("the team's.jsonl", filler(1001)...)
	d.write("new.jsonl", kiln)
	d.run("index", "the team's.jsonl").want(0)
	d.run("serve", "new.jsonl").want(2, "retire 1001", "--replace")
	advice := strings.Split(strings.TrimSpace(d.run("index", "new.jsonl").want(2, "retire 1001").stderr), "\n")
	d.finish(d.shell(advice[len(advice)-1])).want(0, "Indexed 1002 records")
	d.run("index", "--replace", "new.jsonl").want(0, "1001 retired")
}
