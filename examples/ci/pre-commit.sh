#!/bin/sh
# Copy to .git/hooks/pre-commit. Checks the sites as they are staged, not as they lie in the working
# tree, and all of them, since one may extend another.
set -eu
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT

git checkout-index --all --prefix="$staged/"
cd "$staged"
set -- sites/*.yaml
[ -e "$1" ] || exit 0
[ ! -e policy.yaml ] || set -- --fail-on warning --policy policy.yaml "$@"
gpufarm-check "$@"
