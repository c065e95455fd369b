module github.com/crater2d/crater/bench

go 1.26.0

require github.com/crater2d/crater v0.0.0

replace github.com/crater2d/crater => ../
