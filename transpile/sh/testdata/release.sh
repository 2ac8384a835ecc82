#!/usr/bin/env bash
# Packs a release for each target.
set -euo pipefail

version=${1:?usage: release.sh VERSION}
targets=(linux-amd64 darwin-arm64)
out=${OUT_DIR:-dist}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

log() { echo "[release] $*" >&2; }

pack() {
  local target=$1
  local name="tool-$version-$target"
  GOOS=${target%-*} GOARCH=${target#*-} go build -o "$work/$name" .
  tar -czf "$out/$name.tar.gz" -C "$work" "$name"
}

if [[ -n "${CI:-}" && ! -f CHANGELOG.md ]]; then
  log "the changelog is missing"
  exit 1
fi

mkdir -p "$out"
for target in "${targets[@]}"; do
  log "packing $target"
  pack "$target"
done
sha256sum "$out"/*.tar.gz | sort -k 2 > "$out/SUMS"
