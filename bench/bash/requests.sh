# read, patterns and an associative array, over part of a log.
declare -A failures
head -n 40000 access.log > part.log
while read -r address _ page _ status; do
  [[ $status == 5* ]] || continue
  key=${address%.*}:${page##*/}
  failures[$key]=$((${failures[$key]:-0} + 1))
done < part.log
echo "${#failures[@]}"
