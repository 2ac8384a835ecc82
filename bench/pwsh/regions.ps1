Get-Content orders.csv -TotalCount 50000 | ConvertFrom-Csv | Where-Object { $_.paid -eq 'true' } | Group-Object region | Sort-Object Name |
    ForEach-Object { '{0} {1}' -f $_.Name, ($_.Group | Measure-Object cents -Sum).Sum }
