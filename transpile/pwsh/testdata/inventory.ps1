enum State { Idle; Busy }

class Server {
    [string]$Name
    [State]$State = 'Idle'

    Server([string]$name) { $this.Name = $name }
    [bool] IsFree() { return $this.State -eq [State]::Idle }
}

# A helper sees the variables of its caller.
function Write-Line($Text) { "$indent$Text" }

function Show-Server {
    param([Parameter(Mandatory, ValueFromPipeline)][Server]$Server)
    begin { $indent = '  ' }
    process { Write-Line $Server.Name }
}

$counts = @{}
$servers = 'web', 'db' | ForEach-Object { [Server]::new($_) }
$servers | Where-Object { $_.IsFree() } | Show-Server
$servers | ForEach-Object { $counts[$_.State]++ }
