#!/bin/zsh
# Finds the longest Collatz chain that starts below a limit.
best=0 best_start=0
for (( start = 1; start < 30000; start++ )); do
  n=$start steps=0
  while (( n != 1 )) {
    (( n = n % 2 ? 3 * n + 1 : n / 2, steps++ ))
  }
  if (( steps > best )) {
    best=$steps best_start=$start
  }
done
repeat 2 print -n -- '-'
print " $best_start takes $best steps, or $(( [#16] best )) in hex"
