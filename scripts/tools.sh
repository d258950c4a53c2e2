# shellcheck shell=bash
# Functions that get what the scripts need. Each does nothing where its tool is already there.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

have() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 3
}

# Usage: gen_lean PROFILE ARGS...
gen_lean() {
  have cargo || fail "cargo was not found. Install Rust 1.95 or newer: https://rustup.rs"
  cargo run --quiet --locked --manifest-path "$root/Cargo.toml" --profile "$1" -- "${@:2}"
}

# Usage: get_lean PROFILE. Exports GEN_LEAN_LEAN, the path of the binary.
get_lean() {
  local report
  echo "Building gen-lean and looking for Lean..." >&2
  gen_lean "$1" --version >/dev/null
  if ! report=$(gen_lean "$1" setup 2>/dev/null </dev/null); then
    [[ -n ${GEN_LEAN_LEAN:-} ]] || get_installer
    report=$(gen_lean "$1" setup --yes)
  fi
  export GEN_LEAN_LEAN=${report#* is ready: }
}

# `gen-lean setup` drives a package manager. Where there is none, this gets elan, Lean's own.
get_installer() {
  local installer
  for installer in elan "${ELAN_HOME:-$HOME/.elan}/bin/elan" micromamba mamba conda \
    "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if have "$installer"; then return; fi
  done
  echo "Installing elan..." >&2
  # After a failure here, `gen-lean setup` lists the other ways.
  curl -sSf https://elan.lean-lang.org/elan-init.sh |
    sh -s -- -y --no-modify-path --default-toolchain none >&2 || true
}

# Usage: get_packages COMMAND:PACKAGE... Installs the Debian package of each missing command.
get_packages() {
  local pair commands=() missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for pair in "$@"; do
    if have "${pair%:*}"; then continue; fi
    commands+=("${pair%:*}")
    missing+=("${pair#*:}")
  done
  if ((${#missing[@]} == 0)); then return; fi
  if [[ $OSTYPE == darwin* ]]; then
    [[ " ${commands[*]} " != *" bwrap "* ]] || fail "this needs bubblewrap, which runs on Linux only"
    fail "install these commands, as with Homebrew, then run this again: ${commands[*]}"
  fi
  have apt-get || fail "install these packages, then run this again: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  echo "Installing ${missing[*]}..." >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

get_node_modules() {
  get_packages npm:npm
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    (cd "$root" && npm ci --no-audit --no-fund)
  fi
}

# Usage: new_environment VERSION FOLDER. Makes a virtual environment, and gets that Python if need be.
new_environment() {
  local python=python$1 conda
  local kept=${XDG_DATA_HOME:-$HOME/.local/share}/gen-lean/python-$1
  export PIP_DISABLE_PIP_VERSION_CHECK=1
  if ! "$python" -c "import ensurepip" 2>/dev/null; then
    python=$kept/bin/python
  fi
  if ! have "$python"; then
    echo "Installing Python $1..." >&2
    for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" ""; do
      if have "$conda"; then break; fi
    done
    rm -rf "$kept"
    if [[ -n $conda ]]; then
      "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$kept" "python=$1" >&2
    else
      get_packages pip3:python3-pip
      pip3 install --quiet --target "$kept.uv" --upgrade uv
      "$kept.uv/bin/uv" venv --quiet --python "$1" "$kept"
    fi
  fi
  "$python" -m venv "$2"
}

# Exports GEN_LEAN_PYTHON, a Python with the toolkit, unless it is set.
get_toolkit() {
  local folder=${CARGO_TARGET_DIR:-$root/target}/toolkit
  if [[ -n ${GEN_LEAN_PYTHON:-} ]]; then return; fi
  if [[ ! $folder/installed -nt $root/.ci/requirements.txt || ! -e $folder/bin/python ]]; then
    rm -rf "$folder"
    new_environment 3.12 "$folder"
    "$folder/bin/pip" install --quiet --constraint "$root/.ci/requirements.txt" arc-agi
    touch "$folder/installed"
  fi
  GEN_LEAN_PYTHON=$(cd "$folder" && pwd)/bin/python
  export GEN_LEAN_PYTHON
}
