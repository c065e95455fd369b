#!/usr/bin/env bash
# Compares the speed of the working tree with that of a commit.
#
#   scripts/compare.sh COMMIT [PATTERN [TIME]]
#
# It links both versions of the library into one program, where they take turns at
# each workload of internal/repo/workloads whose name matches PATTERN, for TIME (2s).
# PROFILE=file writes a CPU profile of both. If the commit has spaces, they then take
# turns at the piles and pyramids that match.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ $# -lt 1 ]; then
	echo "usage: scripts/compare.sh COMMIT [PATTERN [TIME]]" >&2
	exit 2
fi

module=github.com/crater2d/crater
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The commit becomes the folder "before" in a copy of the working tree.
cp -r go.mod go.sum ./*.go bitmap collide internal move outline stock terrain "$work"
mkdir "$work/before" "$work/compare"
git archive "$1" | tar -x -C "$work/before" --exclude go.mod --exclude '*_test.go' --exclude testdata
cp -r internal/repo/workloads "$work/before"
find "$work/before" -name '*.go' -exec sed -i.bak -E "s|\"$module([/\"])|\"$module/before\\1|" {} +
cp scripts/testdata/compare.go "$work/compare"
(cd "$work" && go build -trimpath -o run ./compare)
"$work/run" -run "${2:-.}" -time "${3:-2s}" -cpuprofile "${PROFILE:-}"

if [ -d "$work/before/internal/testkit/scenes" ]; then
	# Go lets only a package under "before" import its internal ones.
	mkdir "$work/before/steps"
	cp scripts/testdata/steps.go "$work/before/steps"
	(cd "$work" && go build -trimpath -o run ./before/steps)
	"$work/run" -run "${2:-.}" -time "${3:-2s}"
fi
