#!/bin/sh
# Regenerates internal/parser from the .g4 files. It needs ANTLR 4.13.2 as `antlr4`.
set -eu

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

antlr4 -Dlanguage=Go -Werror -package parser -no-listener -no-visitor -o "$out" IshLexer.g4 IshParser.g4

# ANTLR keeps each rule's errorExit label in use with a goto after the return,
# which go vet reports as unreachable. A goto just before the label does as well.
for file in ish_lexer.go ish_parser.go; do
	awk '/goto errorExit \/\/ Trick/ { next } /^errorExit:/ { print "goto errorExit" } { print }' "$out/$file" |
		gofmt >"internal/parser/$file"
done
