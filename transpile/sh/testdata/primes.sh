is_prime() {
  local n=$1 d
  for ((d = 2; d * d <= n; d++)); do
    ((n % d == 0)) && return 1
  done
  return 0
}

# show prints the caller's list.
show() { echo "${found[*]}"; }

main() {
  local found=() count=0
  for candidate in {2..50}; do
    if is_prime "$candidate"; then
      found+=("$candidate")
      count=$((count + 1))
    fi
  done
  show
  echo "$count in all"
}

main
