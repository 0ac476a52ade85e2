# Installs or upgrades Backstory for this user, from an unpacked release archive:
#   powershell -ExecutionPolicy Bypass -File install.ps1
# Arguments go to `backstory install`. The folder can be deleted afterwards.
$ErrorActionPreference = 'Stop'

function Stop-Install([string]$Reason) {
    [Console]::Error.WriteLine("install.ps1: $Reason")
    exit 1
}

$binary = Join-Path $PSScriptRoot 'backstory.exe'
$sums = Join-Path $PSScriptRoot 'SHA256SUMS'
if (-not ((Test-Path -LiteralPath $binary) -and (Test-Path -LiteralPath $sums))) {
    Stop-Install 'run this script from an unpacked release archive. In a checkout, run: make install'
}

foreach ($line in Get-Content -LiteralPath $sums -Encoding UTF8) {
    $expected, $name = $line -split '  ', 2
    $file = Join-Path $PSScriptRoot $name
    if (-not (Test-Path -LiteralPath $file) -or (Get-FileHash -LiteralPath $file -Algorithm SHA256).Hash -ne $expected) {
        Stop-Install "$name is damaged or missing, and nothing was installed. Download and unpack the archive again."
    }
}

& $binary install @args
exit $LASTEXITCODE
