package main

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{61, "fork", "A bot's trial: fork a space, blast something loose, and play 120 steps", benchFork})
}

func benchFork(t *table) error {
	t.header("Level", "Bodies", "Fork", "Its memory", "Copy by loading a save", "Ratio", "Whole trial", "Trials a second")
	for _, l := range playLevels[:3] {
		m, err := l.load()
		if err != nil {
			return err
		}
		batter(m)
		untouched, blasts := m.Snapshot(), severingBlasts(m)
		if len(blasts) < 2 {
			return fmt.Errorf("%s: too few blasts cut anything off", l.name)
		}
		// Half of the blasts have been played, and left rubble. The bot tries the others.
		space := crater.NewSpace(untouched.Map(), &crater.Options{Gravity: scenes.Gravity})
		for _, b := range blasts[:len(blasts)/2] {
			must(space.Blast(b, 3))
		}
		for range 1500 {
			space.Step()
		}
		if err := forkRow(t, l.name, space, blasts[len(blasts)/2:]); err != nil {
			return err
		}
	}
	return nil
}

func forkRow(t *table, name string, space *crater.Space, blasts []terrain.Blast) error {
	var save bytes.Buffer
	if err := space.Save(&save, nil); err != nil {
		return err
	}
	now, hash := space.Snapshot(), space.Hash()
	load := func() *crater.Space { return must(crater.Load(bytes.NewReader(save.Bytes()), nil)) }
	try := func(s *crater.Space, b terrain.Blast) *crater.Space {
		must(s.Blast(b, 3))
		for range 120 {
			s.Step()
		}
		return s
	}
	const forks = 100
	fork := contender{round: func() int {
		for range forks {
			now.Space()
		}
		return forks
	}}
	ns := t.race(fork, contender{round: func() int { load(); return 1 }}, contender{round: func() int {
		for _, b := range blasts {
			try(now.Space(), b)
		}
		return len(blasts)
	}})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fork.round()
	runtime.ReadMemStats(&after)

	if tried := try(now.Space(), blasts[0]).Hash(); tried == hash || tried != try(load(), blasts[0]).Hash() || space.Hash() != hash {
		return errors.New("a fork does not play as a full copy does, or has changed the original")
	}
	t.row(name, fmt.Sprint(space.Len()), duration(ns[0]), fmt.Sprintf("%.0f KB", float64(after.TotalAlloc-before.TotalAlloc)/forks/1e3),
		duration(ns[1]), times(ns[1], ns[0]), duration(ns[2]), fmt.Sprintf("%.0f", 1e9/ns[2]))
	return nil
}
