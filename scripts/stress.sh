#!/usr/bin/env bash
# The long runs that CI leaves out, each under a cap on memory and time.
#
#   scripts/stress.sh play           a million edits, a million steps, and awkward levels
#   scripts/stress.sh space [STEPS]  blasts, bodies, sand, water, walkers and rollbacks together (1000000)
#   scripts/stress.sh all [SEEDS]    all that a space can do at once: SEEDS small levels (500), then real and huge ones
#   scripts/stress.sh fuzz [TIME]    every fuzzer, two at a time, for TIME each (10m)
set -euo pipefail
cd "$(dirname "$0")/.."
ulimit -d $((4 << 20)) # 4 GiB

case ${1:-} in
play)
	go test ./terrain -v -timeout 30m -run 'LongPlay|AwkwardLevels' -edits 1000000 -side 4096
	go test ./move -timeout 30m -steps 1000000
	;;
space)
	go test ./internal/scenario -v -timeout 120m -run 'LongPlay|ThousandsOfPieces|ManySpaces|TenMinutes' -steps "${2:-1000000}" -scale 100
	go test ./internal/scenario -v -timeout 30m -run 'ThinWall|FastBodies|Energy|EveryWayBack|NoChip|LandsInSand|InRubble|AnyWordForged|Brawl|AnyChemistry|OnRealLevels|ComeBackFrom' -cases 5
	;;
all)
	go test ./internal/scenario -v -timeout 300m -run 'EverythingTogether$' -cases "${2:-500}"
	go test ./internal/scenario -v -timeout 120m -run 'EverythingTogetherOnRealLevels' -steps 10000 -scale 100
	;;
fuzz)
	export fuzztime=${2:-10m}
	grep -rEo --include='*_test.go' '^func Fuzz\w+' . | sed -E 's|/[^/]*:func | |' |
		xargs -P 2 -n 2 bash -o pipefail -c \
			'go test "$0" -run "^$" -fuzz "^$1\$" -fuzztime "$fuzztime" -fuzzminimizetime 2s -parallel 1 | tail -n 12 | sed "s/^/$1: /"'
	;;
*)
	echo "usage: scripts/stress.sh play | space [STEPS] | all [SEEDS] | fuzz [TIME]" >&2
	exit 2
	;;
esac
