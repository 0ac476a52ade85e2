#!/bin/sh
# Installs or upgrades Backstory for this user, from an unpacked release archive.
# Arguments go to `backstory install`. The folder can be deleted afterwards.
set -eu

fail() {
	echo "install.sh: $1" >&2
	exit 1
}

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
[ -f "$here/backstory" ] && [ -f "$here/SHA256SUMS" ] ||
	fail "run this script from an unpacked release archive. In a checkout, run: make install"

if command -v sha256sum >/dev/null; then
	sums=sha256sum
elif command -v shasum >/dev/null; then
	sums="shasum -a 256"
else
	fail "sha256sum is needed to check the files. To skip the check, run: '$here/backstory' install"
fi
if ! report=$(cd "$here" && LC_ALL=C $sums -c SHA256SUMS 2>&1); then
	printf '%s\n' "$report" | grep -v ': OK$' >&2
	fail "the archive is damaged or incomplete, and nothing was installed. Download and unpack it again."
fi

# Some unpackers drop the executable bit. macOS will not start a program that a
# browser downloaded until its quarantine mark is cleared.
[ -x "$here/backstory" ] || chmod +x "$here/backstory"
if [ "$(uname -s)" = Darwin ]; then
	xattr -d com.apple.quarantine "$here/backstory" 2>/dev/null || true
fi

"$here/backstory" --version >/dev/null ||
	fail "this archive's program does not run on this machine ($(uname -sm)). Use the archive for it, or build from source."
exec "$here/backstory" install "$@"
