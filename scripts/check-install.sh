#!/usr/bin/env bash
# Checks that both ways to install Crater give a working "crater demo": go install
# from a git URL, and the Linux release archive. It works on a copy of the working
# tree, so it needs no git history and leaves nothing behind. Needs Linux, Go and git.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
	echo "check-install: $1" >&2
	exit 1
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# runs_demo NAME PROGRAM runs the demo in an empty folder, and reads its picture back.
runs_demo() (
	cd "$(mktemp -d "$work/demo.XXXXXX")"
	summary=$("$2" demo) || fail "$1: crater demo failed"
	[[ $summary == *"two radii:  0 crumbs"* ]] || fail "$1: crater demo printed: $summary"
	"$2" info crater-demo.png >/dev/null 2>&1 || fail "$1: crater demo wrote no picture"
	echo "$1 runs crater demo"
)

# A new repository of one commit. Adding through it honours .gitignore.
git init -q -b main "$work/crater"
git --git-dir="$work/crater/.git" --work-tree=. add -A
git -C "$work/crater" -c user.name=check -c user.email= -c commit.gpgsign=false commit -q --no-verify -m "Check installing"
git -C "$work/crater" reset -q --hard

# The command of docs/compatibility.md. A module cache of its own keeps this commit
# out of the real one, which serves the dependencies that go.sum has verified.
go mod download
downloads=$(go env GOMODCACHE)/cache/download
(
	cd "$work"
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/crater.insteadOf" \
		GIT_CONFIG_VALUE_0=https://github.com/crater2d/crater GOPRIVATE=github.com/crater2d GIT_ALLOW_PROTOCOL=file \
		GOMODCACHE=$work/modules GOPROXY=file://$downloads GOSUMDB=off GOBIN=$work/bin CGO_ENABLED=0 \
		go install -trimpath -modcacherw github.com/crater2d/crater/cmd/crater@main
)
runs_demo "go install" "$work/bin/crater"

arch=$(go env GOHOSTARCH)
name=crater-0.0.0-check-linux-$arch
"$work/crater/scripts/release.sh" 0.0.0-check "linux/$arch" >/dev/null
(cd "$work/crater/dist" && sha256sum --check --quiet crater-0.0.0-check-checksums.txt)
tar -C "$work" -xzf "$work/crater/dist/$name.tar.gz"
runs_demo "the release archive" "$work/$name/crater"
for program in crater crater-play; do
	[[ $("$work/$name/$program" --version) == "$program 0.0.0-check "* ]] || fail "$program does not tell the archive's version"
done
for file in LICENSE third-party/{go/LICENSE,go-fonts.txt} \
	third-party/github.com/{hajimehoshi/ebiten/v2,go-text/typesetting,go-text/typesetting/harfbuzz}/LICENSE; do
	[[ -s $work/$name/$file ]] || fail "the archive lacks $file"
done
echo "the release archive has its licences"
