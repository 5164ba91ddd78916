"""The project's own elementary functions, and that no run depends on those of the C library or of NumPy."""

import math
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import ROOT

from ebrl.kernels import build
from ebrl.kernels.elementary import cosine, exp, log, sine

# IEEE 754 fixes every bit of these results.
EXACT = {
    "sqrt",
    "fabs",
    "floor",
    "ceil",
    "trunc",
    "rint",
    "round",
    "remainder",
    "fmod",
    "ldexp",
    "frexp",
    "fmax",
    "fmin",
}


def test_exp_and_log_are_good_to_the_last_bits(rng):
    x = np.concatenate([rng.uniform(-700, 700, 5000), rng.normal(0, 1, 5000), rng.normal(0, 1e-6, 100)])
    powers = [math.exp(each) for each in x]
    np.testing.assert_array_max_ulp(exp(x), powers, 2)
    np.testing.assert_array_max_ulp([log(each) for each in powers], [math.log(each) for each in powers], 2)


def test_exp_and_log_at_their_edges():
    np.testing.assert_array_equal(exp([[0, -709], [-np.inf, np.nan]]), [[1, 0], [0, np.nan]])
    np.testing.assert_array_equal([log(x) for x in (1, 0, -1, np.inf, np.nan)], [0, -np.inf, np.nan, np.inf, np.nan])


def test_sine_and_cosine(rng):
    x = rng.uniform(-1000, 1000, 10_000)
    np.testing.assert_allclose([(sine(a), cosine(a)) for a in x], np.c_[np.sin(x), np.cos(x)], rtol=0, atol=4e-16)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc" or not shutil.which("nm"), reason="needs glibc and nm")
def test_compiled_code_takes_nothing_inexact_from_libm():
    def symbols(file, kind):
        listed = subprocess.check_output(["nm", "--dynamic", kind, file], text=True)
        return {line.split()[-1].partition("@")[0] for line in listed.splitlines()}

    libm = next(line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines() if "/libm." in line)
    inexact = symbols(libm, "--defined-only") - EXACT - {f"{name}f" for name in EXACT}
    modules = list(Path(build.__file__).parents[1].rglob("*.so"))
    assert {"exp", "sincos", "powf"} < inexact
    assert len(modules) > 40
    assert {module.name: used for module in modules if (used := symbols(module, "--undefined-only") & inexact)} == {}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names the features of x86-64")
def test_the_fingerprints_hold_when_the_libraries_take_their_plainest_paths():
    dispatched = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    plain = {
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX,-AVX2,-AVX512F,-SSE4_1",
        "NPY_DISABLE_CPU_FEATURES": " ".join(dispatched),
        "OPENBLAS_CORETYPE": "Nehalem",
    }
    command = [sys.executable, "-m", "pytest", "-qx", str(ROOT / "tests/learners/test_fingerprints.py")]
    result = subprocess.run(command, env=os.environ | plain, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout
