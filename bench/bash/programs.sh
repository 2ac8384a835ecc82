# Starting programs, where a shell has little to gain.
for n in {1..100}; do
  echo "item $n" | tr a-z A-Z | cut -d' ' -f2
done | sort -n | tail -n 1
