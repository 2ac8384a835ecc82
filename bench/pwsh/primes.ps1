$limit = 500000
$crossed = [bool[]]::new($limit + 1)
$count = 0
for ($i = 2; $i -le $limit; $i++) {
    if ($crossed[$i]) { continue }
    $count++
    for ($j = 2 * $i; $j -le $limit; $j += $i) { $crossed[$j] = $true }
}
$count
