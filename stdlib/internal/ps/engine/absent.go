package engine

import "strings"

// powerShellCommands are those that come with PowerShell 7 on Linux. One that ish lacks is unsupported, rather than not found.
const powerShellCommands = `
Add-Content Add-History Add-Member Add-Type Clear-Content Clear-History Clear-Host Clear-Item Clear-ItemProperty Clear-Variable
Compare-Object Compress-Archive Compress-PSResource Convert-Path ConvertFrom-CliXml ConvertFrom-Csv ConvertFrom-Json
ConvertFrom-Markdown ConvertFrom-SecureString ConvertFrom-StringData ConvertTo-CliXml ConvertTo-Csv ConvertTo-Html ConvertTo-Json
ConvertTo-SecureString ConvertTo-Xml Copy-Item Copy-ItemProperty Debug-Job Debug-Process Debug-Runspace
Disable-ExperimentalFeature Disable-PSBreakpoint Disable-RunspaceDebug Enable-ExperimentalFeature Enable-PSBreakpoint
Enable-RunspaceDebug Enter-PSHostProcess Enter-PSSession Exit-PSHostProcess Exit-PSSession Expand-Archive Export-Alias
Export-Clixml Export-Csv Export-FormatData Export-ModuleMember Export-PSSession Find-Command Find-DSCResource Find-Module
Find-PSResource Find-Package Find-PackageProvider Find-RoleCapability Find-Script ForEach-Object Format-Custom Format-Hex
Format-List Format-Table Format-Wide Get-Alias Get-ChildItem Get-Clipboard Get-CmsMessage Get-Command Get-Content Get-Credential
Get-CredsFromCredentialProvider Get-Culture Get-Date Get-Error Get-Event Get-EventSubscriber Get-ExecutionPolicy
Get-ExperimentalFeature Get-FileHash Get-FormatData Get-Help Get-History Get-Host Get-InstalledModule Get-InstalledPSResource
Get-InstalledScript Get-Item Get-ItemProperty Get-ItemPropertyValue Get-Job Get-Location Get-MarkdownOption Get-Member Get-Module
Get-PSBreakpoint Get-PSCallStack Get-PSDrive Get-PSHostProcessInfo Get-PSProvider Get-PSRepository Get-PSResourceRepository
Get-PSScriptFileInfo Get-PSSession Get-PSSubsystem Get-Package Get-PackageProvider Get-PackageSource Get-PfxCertificate
Get-Process Get-Random Get-Runspace Get-RunspaceDebug Get-SecureRandom Get-TimeZone Get-TraceSource Get-TypeData Get-UICulture
Get-Unique Get-Uptime Get-Variable Get-Verb Group-Object Import-Alias Import-Clixml Import-Csv Import-LocalizedData Import-Module
Import-PSGetRepository Import-PSSession Import-PackageProvider Import-PowerShellDataFile Install-Module Install-PSResource
Install-Package Install-PackageProvider Install-Script Invoke-Command Invoke-Expression Invoke-History Invoke-Item
Invoke-RestMethod Invoke-WebRequest Join-Path Join-String Measure-Command Measure-Object Move-Item Move-ItemProperty New-Alias
New-Event New-Guid New-Item New-ItemProperty New-Module New-ModuleManifest New-Object New-PSDrive New-PSRoleCapabilityFile
New-PSScriptFileInfo New-PSSession New-PSSessionConfigurationFile New-PSSessionOption New-PSTransportOption New-ScriptFileInfo
New-TemporaryFile New-TimeSpan New-Variable Out-Default Out-File Out-Host Out-Null Out-String Pop-Location Protect-CmsMessage
Publish-Module Publish-PSResource Publish-Script Push-Location Read-Host Receive-Job Register-ArgumentCompleter
Register-EngineEvent Register-ObjectEvent Register-PSRepository Register-PSResourceRepository Register-PackageSource Remove-Alias
Remove-Event Remove-Item Remove-ItemProperty Remove-Job Remove-Module Remove-PSBreakpoint Remove-PSDrive Remove-PSSession
Remove-TypeData Remove-Variable Rename-Item Rename-ItemProperty Reset-PSResourceRepository Resolve-Path Restart-Computer Save-Help
Save-Module Save-PSResource Save-Package Save-Script Select-Object Select-String Select-Xml Send-MailMessage Set-Alias
Set-Clipboard Set-Content Set-Date Set-ExecutionPolicy Set-Item Set-ItemProperty Set-Location Set-MarkdownOption Set-PSBreakpoint
Set-PSDebug Set-PSRepository Set-PSResourceRepository Set-PackageSource Set-StrictMode Set-TraceSource Set-Variable Show-Markdown
Sort-Object Split-Path Start-Job Start-Process Start-Sleep Start-ThreadJob Start-Transcript Stop-Computer Stop-Job Stop-Process
Stop-Transcript Switch-Process Tee-Object Test-Connection Test-Json Test-ModuleManifest Test-PSScriptFileInfo Test-Path
Test-ScriptFileInfo Trace-Command Unblock-File Uninstall-Module Uninstall-PSResource Uninstall-Package Uninstall-Script
Unprotect-CmsMessage Unregister-Event Unregister-PSRepository Unregister-PSResourceRepository Unregister-PackageSource
Update-FormatData Update-Help Update-List Update-Module Update-ModuleManifest Update-PSModuleManifest Update-PSResource
Update-PSScriptFileInfo Update-Script Update-ScriptFileInfo Update-TypeData Wait-Debugger Wait-Event Wait-Job Wait-Process
Where-Object Write-Debug Write-Error Write-Host Write-Information Write-Output Write-Progress Write-Verbose Write-Warning`

// absentParameters has the name of a cmdlet, and then those of its parameters that only PowerShell has.
const absentParameters = `
Add-Type TypeDefinition Name MemberDefinition Namespace UsingNamespace Path LiteralPath Language ReferencedAssemblies
 OutputAssembly OutputType PassThru IgnoreWarnings CompilerOptions
Clear-Variable Include
Compare-Object Culture
ConvertFrom-SecureString SecureKey Key
ConvertTo-Html Transitional
ConvertTo-SecureString SecureKey Key
Copy-Item FromSession ToSession
ForEach-Object TimeoutSeconds AsJob UseNewRunspace WhatIf Confirm
Format-Hex Raw
Format-List View ShowError DisplayError Expand
Format-Table RepeatHeader View ShowError DisplayError Expand
Format-Wide View ShowError DisplayError Expand
Get-Alias Scope
Get-ChildItem System
Get-Command ExcludeModule FullyQualifiedModule Syntax ShowCommandInfo ArgumentList ParameterName ParameterType UseFuzzyMatching
 FuzzyMinimumDistance UseAbbreviationExpansion
Get-Content Wait
Get-Culture Name NoUserOverrides ListAvailable
Get-Date DisplayHint
Get-Location PSProvider PSDrive
Get-Member View
Get-Module FullyQualifiedName All PSEdition SkipEditionCheck Refresh PSSession CimSession CimResourceUri CimNamespace
Get-PSDrive LiteralName Scope
Get-Process Module FileVersionInfo
Get-Variable Include
Group-Object Culture
Import-Module FullyQualifiedName Assembly Cmdlet SkipEditionCheck AsCustomObject MinimumVersion MaximumVersion RequiredVersion
 ModuleInfo PSSession CimSession CimResourceUri CimNamespace UseWindowsPowerShell
Invoke-Command Session ComputerName Port UseSSL ConfigurationName ApplicationName ThrottleLimit ConnectionUri AsJob
 InDisconnectedSession SessionName HideComputerName JobName FilePath AllowRedirection SessionOption Authentication
 EnableNetworkAccess RunAsAdministrator HostName UserName KeyFilePath Subsystem ConnectingTimeout SSHTransport SSHConnection
 Options RemoteDebug VMId VMName ContainerId CertificateThumbprint
Invoke-RestMethod FollowRelLink MaximumFollowRelLink HttpVersion WebSession SessionVariable UseDefaultCredentials
 CertificateThumbprint Certificate SkipCertificateCheck SslProtocol AllowInsecureRedirect PreserveAuthorizationOnRedirect
 PreserveHttpMethodOnRedirect UnixSocket NoProxy Proxy ProxyCredential ProxyUseDefaultCredentials TransferEncoding Resume
Invoke-WebRequest HttpVersion WebSession SessionVariable UseDefaultCredentials CertificateThumbprint Certificate
 SkipCertificateCheck SslProtocol AllowInsecureRedirect PreserveAuthorizationOnRedirect PreserveHttpMethodOnRedirect UnixSocket
 NoProxy Proxy ProxyCredential ProxyUseDefaultCredentials TransferEncoding Resume
New-Alias WhatIf Confirm
New-ModuleManifest ProcessorArchitecture ClrVersion DotNetFrameworkVersion PowerShellHostName PowerShellHostVersion TypesToProcess
 FormatsToProcess RequiredAssemblies FileList ModuleList DscResourcesToExport CompatiblePSEditions PrivateData Tags ProjectUri
 LicenseUri IconUri ReleaseNotes Prerelease RequireLicenseAcceptance ExternalModuleDependencies HelpInfoUri PassThru WhatIf Confirm
New-Module Cmdlet ReturnResult AsCustomObject
New-Object Strict
New-Variable Visibility
Out-Default Transcript
Out-Host Paging
Remove-Module FullyQualifiedName ModuleInfo WhatIf Confirm
Remove-Variable Include
Select-String Culture
Set-Alias WhatIf Confirm
Set-ItemProperty InputObject
Set-Item Filter Include Exclude
Set-Location StackName
Set-Variable Include Exclude Visibility Append
Sort-Object Culture
Start-Process LoadUserProfile Verb WindowStyle UseNewEnvironment
Test-Json Options
Wait-Process Any
Write-Error CategoryReason CategoryTargetName CategoryTargetType`

// isAbsentParameter reports whether a name, or the start of one, may mean something to PowerShell's own cmdlet.
func isAbsentParameter(cmdlet, written string) bool {
	owner := ""
	for word := range strings.FieldsSeq(absentParameters) {
		if strings.Contains(word, "-") {
			owner = word
		} else if strings.EqualFold(owner, cmdlet) && hasPrefixFold(word, written) {
			return true
		}
	}
	return hasPrefixFold("Credential", written) // which most have
}

// windowsCommands are common ones that come only with PowerShell on Windows. Elsewhere they are not found, which a script may catch.
const windowsCommands = `
Get-Service New-Service Remove-Service Restart-Service Resume-Service Set-Service Start-Service Stop-Service Suspend-Service
Get-CimClass Get-CimInstance Invoke-CimMethod New-CimInstance New-CimSession Remove-CimInstance Remove-CimSession Set-CimInstance
Get-WmiObject Invoke-WmiMethod Get-Acl Set-Acl Get-AuthenticodeSignature Set-AuthenticodeSignature New-SelfSignedCertificate
Get-EventLog Write-EventLog Get-WinEvent Get-Counter Get-ComputerInfo Get-HotFix Rename-Computer Set-TimeZone Clear-RecycleBin Out-GridView
Get-LocalGroup Get-LocalGroupMember Get-LocalUser New-LocalUser Set-LocalUser Remove-LocalUser Add-LocalGroupMember
Get-ScheduledTask New-ScheduledTaskAction New-ScheduledTaskTrigger Register-ScheduledTask Unregister-ScheduledTask
Get-NetAdapter Get-NetIPAddress Get-NetTCPConnection New-NetFirewallRule Resolve-DnsName Test-NetConnection Get-Disk Get-Volume
Get-WindowsFeature Install-WindowsFeature Enable-WindowsOptionalFeature Get-AppxPackage Start-BitsTransfer Enable-PSRemoting`
