module github.com/crater2d/crater/bench

go 1.26.0

require github.com/crater2d/crater v0.0.0

require (
	github.com/jsummers/gobmp v0.0.0-20230614200233-a9de23ed2e25 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/crater2d/crater => ../
