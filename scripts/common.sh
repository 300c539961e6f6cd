# shellcheck shell=bash
# Shared by the scripts here and by .ci/run. Sourcing it moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Programs from conda-forge go here, out of the way of the system's.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/wavedice"
export WAVEDICE_ROCM=$tools/rocm-6.4
PATH="$PATH:/usr/local/cuda/bin:/opt/rocm/bin:$tools/nvcc/bin:$tools/nvdisasm/bin"

fail() {
    echo "$0: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

# Installs those of the Debian packages that are missing.
need() {
    local package missing=() as_root=()
    has dpkg-query || return 0
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_conda_folder NAME PACKAGE...   Installs the packages in $tools/NAME.
need_conda_folder() {
    [[ -s $tools/$1/conda-meta/history ]] && return
    has micromamba || fail "$1 is missing, and so is micromamba, which would fetch it"
    micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}" >&2
}

# need_from_conda PROGRAM PACKAGE...   The CUDA version is the driver's, if there is an older one.
need_from_conda() {
    has "$1" && return
    local driver
    driver=$(nvidia-smi 2>/dev/null | sed -n 's/.*CUDA Version: *\(1[12]\.[0-9]*\).*/\1/p') || true
    need_conda_folder "$@" "cuda-version=${driver:-13.0}"
}

# GCC 16 and CMake 4.4 must be there already, since Debian's are older.
need_build_tools() { has ninja || need ninja-build; }

need_test_libraries() { need libgtest-dev libboost-math-dev librandom123-dev; }

need_mpi() { need libopenmpi-dev openmpi-bin; }

# unpack_debian_packages SUITES DIRECTORY PACKAGE...   Unpacks the packages in DIRECTORY/root. They come
# through a separate source list, so the system's packages do not change.
unpack_debian_packages() {
    local suites=$1 work=$2 mirror suite package
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    for suite in $suites; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$work/debian.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    mkdir "$work/lists"
    (cd "$work" && "${apt[@]}" update && "${apt[@]}" download "${@:3}") >&2 ||
        fail "could not fetch ${*:3} from Debian $suites"
    for package in "$work"/*.deb; do dpkg-deb --extract "$package" "$work/root"; done
}

# The headers of HIP, rocRAND and hipRAND 6.4 go beside the device libraries.
need_rocm_headers() {
    [[ -d $WAVEDICE_ROCM/usr ]] && return
    need_conda_folder rocm-6.4 rocm-device-libs=6.4.3
    local work
    work=$(mktemp -d)
    unpack_debian_packages sid "$work" lib{amdhip64,rocrand,hiprand}-dev'=6.4*'
    mv "$work/root/usr" "$WAVEDICE_ROCM"
    rm -r "$work"
}

# The headers of rocRAND 7.2, the peer of benchmark/kernels on AMD. Debian moves a version from
# experimental to unstable, so both are listed.
install_peer_rocrand_headers() {
    [[ -d $tools/rocrand-7.2 ]] && return
    local work
    work=$(mktemp -d)
    unpack_debian_packages "sid experimental" "$work" 'librocrand-dev=7.2*'
    mv "$work/root/usr/include" "$tools/rocrand-7.2"
    rm -r "$work"
}

# Debian's CUDA toolkit is in non-free, as is the driver that it matches.
need_compiler_for() {
    if [[ $1 == amdgcn ]]; then
        need python3 {clang,clang-tools,lld,llvm}-{19,22}
        need_rocm_headers
    elif [[ $1 == sanitize ]]; then
        need clang-19 libclang-rt-19-dev libomp-19-dev
    elif [[ $1 == cuda || $1 == ptx ]] && ! has nvcc; then
        has micromamba || need nvidia-cuda-toolkit
        need_from_conda nvcc cuda-nvcc cuda-nvrtc-dev libcurand-dev
    elif [[ $1 == hip && ! -d /opt/rocm/include/rocrand ]]; then
        need hipcc libamdhip64-dev rocm-device-libs librocrand-dev libhiprand-dev
    fi
}

# The nvcc on the path may be a wrapper, far from its toolkit.
nvcc_headers() { nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p'; }

# Sets backend to the one for this machine's GPU, or to cpu, and target_flags to its CMake options.
# shellcheck disable=SC2034
detect_backend() {
    backend=cpu
    target_flags=()
    if nvidia-smi -L 2>/dev/null | grep -q '^GPU'; then
        backend=cuda
        target_flags=(-DCMAKE_CUDA_ARCHITECTURES=native)
    elif [[ -r /dev/kfd && -w /dev/kfd ]]; then
        has rocm_agent_enumerator || need rocminfo
        local targets
        targets=$(rocm_agent_enumerator | sed '/gfx000/d' | sort -u | paste -sd';')
        [[ -n $targets ]] || return 0
        backend=hip
        target_flags=("-DGPU_TARGETS=$targets")
    fi
}
