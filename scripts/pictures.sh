#!/usr/bin/env bash
# Redraws every picture in docs/img. It needs Xvfb, and xvfb-run too if there is no display.
set -euo pipefail
cd "$(dirname "$0")/.."
img=$PWD/docs/img
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/" ./cmd/crater ./cmd/crater-play ./cmd/internal/play/sandbox/film
mkdir -p "$img"
scripts/manual-pictures.sh
cd "$work"

./crater demo -o "$img/demo.png" --level-out level.png --mask-out mask.png
./crater blast level.png --mask mask.png -o out.png --at 102,108 --explain "$img/blast-stages.png"

with_display() {
	if [[ $OSTYPE == linux* && -z ${DISPLAY:-} ]]; then
		xvfb-run -a -s '-screen 0 1280x800x24' "$@"
	else
		"$@"
	fi
}
screenshot() { with_display ./crater-play "$1" --screenshot "$img/$2.png" "${@:3}"; }

with_display ./film -seed 2 -ticks 390 -o "$img/sandbox.gif"
screenshot artillery artillery --seed 5 --ticks 163
screenshot breaker breaker --seed 7 --ticks 604
screenshot boxes boxes-lab
screenshot blast blast-lab
