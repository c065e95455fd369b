#!/usr/bin/env bash
# Compares the speed of the working tree with that of a commit.
#
#   scripts/compare.sh COMMIT [PATTERN [TIME]]
#
# It links both versions of the library into one program, where they take turns at
# each workload of internal/repo/workloads whose name matches PATTERN, for TIME (2s).
# PROFILE=file writes a CPU profile of both.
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
cp -r go.mod go.sum bitmap collide internal move terrain "$work"
mkdir "$work/before" "$work/compare"
git archive "$1" bitmap collide internal move terrain | tar -x -C "$work/before"
cp -r internal/repo/workloads "$work/before"
find "$work/before" -name '*.go' -exec sed -i.bak "s|\"$module/|\"$module/before/|" {} +
cp scripts/testdata/compare.go "$work/compare"
(cd "$work" && go build -trimpath -o run ./compare)
"$work/run" -run "${2:-.}" -time "${3:-2s}" -cpuprofile "${PROFILE:-}"
