# A short script, whose time is nearly all start-up.
function Get-Total([object[]]$Rows) { ($Rows | Measure-Object Cents -Sum).Sum }

Get-Content orders.csv -TotalCount 50 | ConvertFrom-Csv | Where-Object paid -eq true | Group-Object region |
    ForEach-Object { [pscustomobject]@{ Region = $_.Name; Total = [int](Get-Total $_.Group) } } |
    Sort-Object Total -Descending | Select-Object -First 3 | ConvertTo-Json -Compress
