// Command compare is built by scripts/compare.sh, beside an older copy of the library.
package main

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	before "github.com/crater2d/crater/before/workloads"
	"github.com/crater2d/crater/internal/repo/workloads"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/testkit/testlevel"
)

func main() {
	pattern := flag.String("run", ".", "the workloads to run")
	budget := flag.Duration("time", 2*time.Second, "how long to measure each")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	name, picture := level()
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			log.Fatal(err)
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			log.Fatal(err)
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("On %s:\n\n| Workload | Before | Now | Now ÷ before | The same, by the median round | Results |\n|---|---|---|---|---|---|\n", name)
	old := before.All()
	for i, w := range workloads.All() {
		if wanted.MatchString(w.Name) {
			race(w.Name, [2]workloads.Job{workloads.Job(old[i].New(picture)), w.New(picture)}, *budget)
		}
	}
}

// level returns a real level if there is one, and otherwise generated hills.
func level() (string, image.Image) {
	const name = "hedgewars-blizzard-map.png"
	dir, err := realdata.Dir()
	if err != nil {
		hills, _ := testlevel.Hills(1, 4096, 2048)
		return "generated hills", hills
	}
	file, err := os.Open(filepath.Join(dir, "levels", name))
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	return name, picture
}

// race has the versions take turns to go first, so a busy machine slows both alike.
// It prints the times of the round at the tenth percentile, which other programs
// seldom disturb, and the median of each round's ratio as a check.
func race(name string, jobs [2]workloads.Job, budget time.Duration) {
	var times [2][]float64
	var ratios []float64
	results := "same"
	runtime.GC()
	for began, round := time.Now(), 0; round < 8 || time.Since(began) < budget; round++ {
		var digests [2]int
		for _, k := range [2]int{round % 2, 1 - round%2} {
			jobs[k].Prepare()
			start := time.Now()
			digests[k] = jobs[k].Run()
			times[k] = append(times[k], float64(time.Since(start))/float64(jobs[k].Operations))
		}
		ratios = append(ratios, times[1][round]/times[0][round])
		if digests[0] != digests[1] {
			results = "differ"
		}
	}
	percentile := func(values []float64, p int) float64 { return slices.Sorted(slices.Values(values))[len(values)*p/100] }
	then, now := percentile(times[0], 10), percentile(times[1], 10)
	fmt.Printf("| %s | %.0f ns | %.0f ns | %.2f | %.2f | %s |\n", name, then, now, now/then, percentile(ratios, 50), results)
}
