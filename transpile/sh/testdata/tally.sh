#!/bin/bash
verbose=0
limit=10

usage() {
  echo "usage: $0 [-v] [-n LIMIT] FILE..."
  exit 2
}

while [ $# -gt 0 ]; do
  case $1 in
    -v | --verbose) verbose=1 ;;
    -n) limit=$2; shift ;;
    -*) usage ;;
    *) break ;;
  esac
  shift
done

errors=0
for file in "$@"; do
  [ -r "$file" ] || continue
  while IFS= read -r line; do
    if [[ $line == *ERROR* ]]; then
      errors=$((errors + 1))
      ((verbose)) && echo "$file: $line"
    fi
  done < "$file"
done

echo "$errors errors"
[ "$errors" -le "$limit" ]
