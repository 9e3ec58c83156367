# shellcheck shell=bash
# For tests that are shell functions.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run_cases FUNCTION... runs each until a command of it fails, and prints TAP.
run_cases() {
    local case status=0
    for case in "$@"; do
        (set -exo pipefail; "$case") >"$scratch/log" 2>&1
        # Not `if CASE`, which would turn `set -e` off inside it.
        # shellcheck disable=SC2181
        if (($? == 0)); then
            echo "ok - $case"
        else
            echo "not ok - $case" && tail -n 40 "$scratch/log" | sed 's/^/# /'
            status=1
        fi
    done
    return $status
}

# fails_with TEXT COMMAND...
fails_with() {
    if "${@:2}" >"$scratch/output" 2>&1; then return 1; fi
    grep "$1" "$scratch/output"
}
