# shellcheck shell=bash
# Shared by the set-up scripts.

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# missing_packages ROOT PACKAGE... prints those that the system at ROOT lacks.
missing_packages() {
    local root=$1
    shift
    comm -23 <(printf '%s\n' "$@" | sort -u) \
        <(dpkg-query --admindir="$root/var/lib/dpkg" -W -f '${db:Status-Status} ${Package}\n' |
            sed -n 's/^installed //p' | sort -u)
}

# apt_install ENTER PACKAGE... runs apt through the command ENTER.
apt_install() {
    local apt=("$1" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    shift
    # An unrelated source that is out of reach fails the update but not the install.
    "${apt[@]}" update || true
    "${apt[@]}" install --no-install-recommends "$@" >/dev/null
}
