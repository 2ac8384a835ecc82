#!/usr/bin/env pwsh
# Lists the large files under a folder.
param(
    [string]$Path = 'src',
    [int]$Top = 5
)

$limit = 1kb
$files = Get-ChildItem $Path -Recurse -File | Where-Object Length -gt $limit | Sort-Object { $_.Length } -Descending

function Format-Size([long]$Bytes) {
    if ($Bytes -ge 1mb) { return '{0:N1} MB' -f ($Bytes / 1mb) }
    "$Bytes B"
}

$total = 0  # in bytes
foreach ($file in $files | Select-Object -First $Top) {
    $total += $file.Length
    [pscustomobject]@{ Name = $file.Name; Size = Format-Size $file.Length }
}
$kind = if ($total -gt 1gb) { 'huge' } else { 'fine' }
Write-Host "Total: $(Format-Size $total) ($kind)" -ForegroundColor Green
