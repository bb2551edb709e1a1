package main

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

func TestLinksSurviveAnotherCatalogueADeletedIndexAndARestart(t *testing.T) {
	d := newDesk(t)
	d.write("old.jsonl", kiln, wheel, `{"id":"00000000000000c3","repo":"acme/old","slug":"slip-dried","errorMessage":"the slip dried out"}`)
	links := map[string]string{
		"/e/" + kilnID + "/kiln-cracked": "Replace the sheath.", "/ACME/pottery/kiln-cracked/": "thermocouple",
		"/e/" + wheelID + ").": "under a heavy load", "/e/00000000000000c3/slip": "the slip dried out", "/acme/old/slip-dried/": "the slip dried out",
	}
	visit := func(server running) {
		for link, text := range links {
			server.want(link, 200, text)
		}
		server.stop()
	}
	visit(d.serve("old.jsonl"))

	moved := strings.NewReplacer(kilnID, "00000000000000d1", "kiln.go", "oven/kiln.go").Replace(kiln)
	reworded := strings.NewReplacer(wheelID, "00000000000000d2", "a heavy load", "too much clay").Replace(wheel)
	d.write("new.jsonl", moved, reworded)
	visit(d.serve("new.jsonl"))

	for _, gone := range []string{"state/index", "old.jsonl", "new.jsonl"} {
		d.must(os.RemoveAll(d.path(gone)))
	}
	server := d.serve()
	server.want("/api/errors/"+wheelID, 200, "retiredAt", `"successorId":"00000000000000d2"`)
	server.want("/api/search?q=slip+dried", 200, `"total":0`)
	visit(server)
}

func TestForgetBesideARunningServer(t *testing.T) {
	d := newDesk(t)
	d.pipe(kiln+"\n"+wheel, "index", "-").want(0)
	server := d.serve()
	d.run("forget", kilnID).want(2, "still in the catalogue")
	d.run("forget", "--repo", "acme/pottery").want(1)
	d.pipe(wheel, "index", "-").want(0)
	server.await("/api/errors/"+kilnID, 200, "retiredAt")
	d.run("forget", kilnID).want(0, "Erased 1 retired record.")
	server.await("/api/errors/"+kilnID, 404)
	server.want("/api/errors/"+wheelID, 200)
}

func TestHangUpRebuildsWithoutFailingARequest(t *testing.T) {
	d := newDesk(t)
	d.write("records.jsonl", kiln)
	d.write("synonyms.txt", "# none yet")
	server := d.serve("records.jsonl", "--synonyms", "synonyms.txt")
	var done atomic.Bool
	var visitors sync.WaitGroup
	defer visitors.Wait()
	defer done.Store(true)
	for range 4 {
		visitors.Go(func() {
			for !done.Load() && !t.Failed() {
				server.want("/api/search?q=thermocouple", 200, kilnID)
			}
		})
	}
	d.write("records.jsonl", kiln, wheel)
	d.write("synonyms.txt", "zzspinner, wheel")
	server.hangUp()
	server.await("/api/search?q=zzspinner", 200, wheelID)

	d.write("records.jsonl", "["+wheel+",", kiln[:40])
	server.hangUp()
	server.await("/metrics", 200, "errdex_failed_builds_total 1", "errdex_records 2")
	if indexes, _ := os.ReadDir(d.path("state/index")); len(indexes) != 1 {
		t.Errorf("%d indexes are kept, want 1", len(indexes))
	}
}

func TestRefreshNoticesAChangedSource(t *testing.T) {
	d := newDesk(t)
	d.write("records.jsonl", kiln)
	server := d.serve("records.jsonl", "--refresh", "50ms")
	d.write("records.jsonl", kiln, wheel)
	server.await("/api/errors/"+wheelID, 200)
}

func TestThePreviousCatalogueIsServedUntilTheStartUpBuildEnds(t *testing.T) {
	d := newDesk(t)
	d.pipe(kiln, "index", "-").want(0)
	d.must(syscall.Mkfifo(d.path("slow"), 0o600))
	server := d.listen("slow")
	source, err := os.OpenFile(d.path("slow"), os.O_WRONLY, 0) // It waits for the build to start reading.
	d.must(err)
	server.want("/healthz", 200)
	server.want("/readyz", 503)
	server.want("/api/search?q=thermocouple", 200, kilnID)
	d.pipe(wheel, "index", "-").want(2, "another build is running")
	d.run("search", "thermocouple").want(0, kilnID)

	_, err = source.WriteString(wheel)
	d.must(err)
	d.must(source.Close())
	server.await("/readyz", 200)
	server.want("/api/search?q=wheel", 200, wheelID)
}

func TestListeningPubliclyWithoutAPasswordWarns(t *testing.T) {
	d := newDesk(t)
	d.run("serve", "--addr", ":0", "missing.jsonl").want(2, "ERRDEX_PASSWORD", "missing.jsonl")
}
