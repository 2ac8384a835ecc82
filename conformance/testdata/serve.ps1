# Runs the cases that are named on descriptor 3, each in a fresh runspace that prints as `pwsh -File` does.
$requests = [IO.StreamReader]::new('/dev/fd/3')
while ($line = $requests.ReadLine()) {
    $case = ConvertFrom-Json $line
    Get-ChildItem Env: | Where-Object Name -ne PSModulePath | ForEach-Object { Remove-Item -LiteralPath "Env:$($_.Name)" }
    foreach ($variable in $case.env) {
        $name, $value = $variable -split '=', 2
        [Environment]::SetEnvironmentVariable($name, $value)
    }
    [Environment]::CurrentDirectory = $case.dir

    $runspace = [runspacefactory]::CreateRunspace($Host)
    $runspace.Open()
    $pipeline = $runspace.CreatePipeline()
    $script = [Management.Automation.Runspaces.Command]::new($case.path, $false, $false)
    $script.MergeMyResults('Error', 'Output')
    $pipeline.Commands.Add($script)
    $pipeline.Commands.Add('Out-Default')
    $status = 0
    try { $null = $pipeline.Invoke() } catch {
        [Console]::Error.WriteLine($_.Exception.GetBaseException().Message)
        $status = 1
    }
    $runspace.Dispose()
    [Environment]::CurrentDirectory = $PSScriptRoot
    foreach ($stream in [Console]::Out, [Console]::Error) { $stream.WriteLine("`u{1e}end of case $status") }
}
