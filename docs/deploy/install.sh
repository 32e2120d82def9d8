#!/bin/sh
# Installs or upgrades Spasmager as a systemd service. Arguments go to `spasmager setup`.
set -eu
umask 022

checkout=$(cd "$(dirname "$0")/../.." && pwd)
venv=/opt/spasmager
data=/var/lib/spasmager

fail() {
    echo "$1" >&2
    exit 1
}

[ "$(id -u)" = 0 ] || fail "Run this as root: sudo sh $0"
[ -d /run/systemd/system ] || fail "This machine does not run systemd. See Docker in docs/hosting.md."
# The system's own, since the service cannot read a Python in someone's home folder.
python=/usr/bin/python3
$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Spasmager needs Python 3.11 or newer, as in Debian 12 or Ubuntu 24.04."

# Everything is fetched first, so that a failed download leaves the running bot alone.
echo "Fetching Spasmager's libraries ..."
wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
$python -m venv $venv || fail "Install the package python3-venv, and run this again."
pip="$venv/bin/pip --quiet --disable-pip-version-check"
cd "$checkout"
PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt $pip wheel --wheel-dir "$wheels" ".[postgres]"

if [ -e /etc/systemd/system/spasmager.service ]; then
    systemctl stop spasmager
fi
$pip install --no-index --force-reinstall "$wheels"/*.whl

id spasmager >/dev/null 2>&1 || useradd --system --home-dir $data --shell /usr/sbin/nologin spasmager
install -d -o spasmager -g spasmager -m 700 $data
if [ ! -e $data/.env ]; then
    echo "SPASMAGER_DATABASE_URL=sqlite:///$data/spasmager.db" |
        install -o spasmager -g spasmager -m 600 /dev/stdin $data/.env
fi
install -m 755 "$checkout/docs/deploy/spasmager" /usr/local/bin/spasmager
install -m 644 "$checkout/docs/deploy/spasmager.service" /etc/systemd/system/
systemctl daemon-reload

if ! systemctl is-enabled --quiet spasmager; then
    /usr/local/bin/spasmager setup "$@" || fail "Spasmager is installed, but not started. Run this again."
    systemctl enable --quiet spasmager
fi
printf '\nStarting Spasmager for you ...\n'
systemctl restart spasmager
# Long enough for a wrong token or setting to stop it.
sleep 10
systemctl is-active --quiet spasmager || fail "It stopped again. To see why: sudo journalctl -e -u spasmager"
echo "It is running, and starts with the machine."
