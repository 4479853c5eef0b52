#!/usr/bin/env bash
# Generates, tidies and formats a copy of the working tree, and fails if that changes anything.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/have"
tar -c --exclude=./.git --exclude=./bin --exclude=./out --exclude=./.sandbox . | tar -x -C "$work/have"
cp -R "$work/have" "$work/want"

cd "$work/want"
make --silent generate
go mod tidy
gofmt -w .

cd "$work"
if ! diff -ru --exclude=out have want; then
	echo "Out of date. Run: make generate && go mod tidy && gofmt -w ." >&2
	exit 1
fi
