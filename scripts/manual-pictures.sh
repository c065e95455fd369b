#!/usr/bin/env bash
# Redraws the manual's diagrams and the tutorial's pictures. It needs Xvfb.
set -euo pipefail
cd "$(dirname "$0")/.."
go run ./cmd/internal/diagrams docs/img
go run ./cmd/internal/diagrams/impact docs/img/impact.png
go run ./cmd/internal/diagrams/fire docs/img
go run ./cmd/internal/diagrams/strips docs/img
CI=true CRATER_PICTURES=$PWD/docs/img go test -count=1 -run TestPictures ./examples/artillery
