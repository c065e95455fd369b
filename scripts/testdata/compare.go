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
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	name, picture := level()
	fmt.Printf("On %s:\n\n| Workload | Before | Now | Now ÷ before | Middle half of rounds | Results |\n|---|---|---|---|---|---|\n", name)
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

// race prints medians over rounds. The versions take turns to go first, and each
// ratio is of one round, so a busy machine slows both alike.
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
	quartile := func(values []float64, q int) float64 { return slices.Sorted(slices.Values(values))[len(values)*q/4] }
	fmt.Printf("| %s | %.0f ns | %.0f ns | %.2f | %.2f to %.2f | %s |\n",
		name, quartile(times[0], 2), quartile(times[1], 2), quartile(ratios, 2), quartile(ratios, 1), quartile(ratios, 3), results)
}
