#!/bin/sh
# Runs the library's tests with bounds checks and GCC's address and undefined-behaviour sanitizers, on Linux.
# `make sanitize` calls this. Arguments, if any, go to pytest in place of the list of tests.
set -eu
cd "$(dirname "$0")/.."
home=build/sanitize
python=$home/venv/bin/python
site_packages='import sysconfig; print(sysconfig.get_path("purelib"))'

# The instrumented ebrl gets an environment of its own, which borrows every other package from .venv.
.venv/bin/python -m venv --without-pip $home/venv
.venv/bin/python -c "$site_packages" > "$($python -c "$site_packages")/borrowed.pth"
PATH="$PWD/.venv/bin:$PATH" $python -m pip install --quiet --no-deps --no-build-isolation --ignore-installed \
    --config-settings build-dir=$home/build --config-settings cmake.define.EBRL_SANITIZE=ON \
    --config-settings install.strip=false --editable .

# Python itself is not instrumented, so the runtime has to be loaded first. With libstdc++ beside it, it can
# follow the C++ exceptions that Matplotlib throws. Python frees little at exit, so leaks are not reported.
LD_PRELOAD="$(${CC:-cc} -print-file-name=libasan.so) $(${CC:-cc} -print-file-name=libstdc++.so.6)"
export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1

$python -c '
import pathlib, sys
from ebrl.kernels import memory
sys.exit(b"__asan_init" not in pathlib.Path(memory.__file__).read_bytes() and "ebrl is not instrumented")'

if [ $# -eq 0 ]; then
    set -- tests/kernels tests/storage/test_saving.py tests/tasks tests/policies tests/learners tests/training tests/api
fi
# A sanitizer ends the process, so its report must not be held back in pytest's capture.
exec $python -m pytest --capture=sys "$@"
