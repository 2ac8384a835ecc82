package engine

// powerShellCommands are the commands of PowerShell 7 on Linux that ish may lack.
const powerShellCommands = `Start-Job`
