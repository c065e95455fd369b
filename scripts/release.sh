#!/usr/bin/env bash
# Builds an archive of the commands for each platform, and their checksums, in dist/.
#
#   scripts/release.sh [VERSION [OS/ARCH...]]
#
# VERSION defaults to git's description of the commit. Needs Go, tar and zip.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
	echo "release: $1" >&2
	exit "${2:-1}"
}

version=${1:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}
[[ $version =~ ^[0-9A-Za-z][0-9A-Za-z.+-]*$ ]] || fail "usage: scripts/release.sh [VERSION [OS/ARCH...]]" 2
targets=("${@:2}")
((${#targets[@]})) || targets=({linux,darwin,windows}/{amd64,arm64})
for target in "${targets[@]}"; do
	[[ $target =~ ^(linux|darwin|windows)/[a-z0-9]+$ ]] || fail "$target is not a platform such as linux/amd64" 2
	[[ $target != windows/* ]] || command -v zip >/dev/null || fail "zip is not installed"
done

mkdir -p dist
work=$(mktemp -d "$PWD/dist/.build.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir "$work/done"

# The licences of Go and of every package linked in must travel with the programs.
GOOS= GOARCH= go build -o "$work/copy-licences" ./cmd/internal/licenses/copy

export CGO_ENABLED=0 COPYFILE_DISABLE=1
for target in "${targets[@]}"; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=crater-$version-${GOOS/darwin/macos}-$GOARCH
	echo "building $name" >&2
	go build -trimpath -ldflags "-s -w -X github.com/crater2d/crater/cmd/internal/version.release=$version" -o "$work/$name/" ./cmd/crater ./cmd/crater-play
	cp -R README.md LICENSE docs "$work/$name/"
	"$work/copy-licences" "$work/$name/third-party" "$GOOS" "$GOARCH" ./cmd/crater ./cmd/crater-play
	if [[ $GOOS == windows ]]; then
		(cd "$work" && zip -qr "done/$name.zip" "$name")
	else
		tar -C "$work" -czf "$work/done/$name.tar.gz" "$name"
	fi
done

cd "$work/done"
archives=(*)
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "${archives[@]}" >"crater-$version-checksums.txt"
for file in *; do
	mv "$file" ../..
	echo "dist/$file"
done
