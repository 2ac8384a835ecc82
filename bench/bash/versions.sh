# Functions, locals and command substitution.
bump() {
  local major=${1%%.*} minor=${1#*.}
  if [ "$minor" -ge 9 ]; then printf '%d.0' $((major + 1)); else printf '%d.%d' "$major" $((minor + 1)); fi
}
version=0.0
for _ in {1..1000}; do version=$(bump "$version"); done
echo "$version"
