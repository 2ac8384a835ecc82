<#
Tags a release, and tries again if the push fails.
#>
$ErrorActionPreference = 'Stop'
$attempts = 0

function Invoke-Step([string]$Name, [scriptblock]$Action) {
    $script:attempts++
    try {
        & $Action
    }
    catch [System.IO.IOException] {
        Write-Warning "$Name failed: $_"
        throw
    }
}

$version = (Get-Content package.json -Raw | ConvertFrom-Json).version
git diff --quiet || $(throw 'there are changes')

for ($try = 1; $try -le 3; $try++) {
    Invoke-Step push { git push origin "v$version" 2>&1 }
    if ($LASTEXITCODE -eq 0) { break }
    Start-Sleep -Seconds $try
}

switch -Wildcard ($version) {
    '*-rc*' { $channel = 'next'; break }
    default { $channel = 'latest' }
}
npm publish --tag $channel > publish.log
