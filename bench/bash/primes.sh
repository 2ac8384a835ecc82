# Arithmetic over an array: a sieve.
limit=60000
composite=()
count=0
for ((n = 2; n <= limit; n++)); do
  [[ ${composite[n]} ]] && continue
  count=$((count + 1))
  for ((multiple = n * n; multiple <= limit; multiple += n)); do composite[multiple]=1; done
done
echo "$count"
