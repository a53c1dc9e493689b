"""This compiles the hot modules where a C compiler exists. Without one, the same .py files run as they are.

A module is compiled if a .pxd file beside it gives the C types. SAPPER_PURE=1 skips the step. Any error in compiling
our own code fails the build, so that a mistake cannot ship as the slow build.
"""

import os
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.errors import CCompilerError, PlatformError

STAGE = Path("build", "stage")
"""Cython finds a .pxd by its module's name, so the sources are copied here, under the name that they install as."""
SHARED = "sapper.solver._cython"
"""Cython's support code is compiled once, into this module. A copy in every module was most of the build's time."""
FLAGS = [] if os.name == "nt" else ["-O2", "-g0", "-ffp-contract=off"]
"""Fused multiply-adds would round differently from Python, and so play other games."""


def has_compiler() -> bool:
    """Return whether a C file that needs only Python's header can be compiled."""
    from distutils.ccompiler import new_compiler  # setuptools provides these
    from distutils.sysconfig import customize_compiler

    probe = staged(Path("probe.c"), b"#include <Python.h>\n")
    try:
        compiler = new_compiler()
        customize_compiler(compiler)
        compiler.compile([probe], "build", include_dirs=[sysconfig.get_path("include")])
    except (CCompilerError, PlatformError):
        return False
    return True


def staged(path: Path, content: bytes) -> str:
    """Write a file to the stage. One that is unchanged keeps its date, so that it is not compiled again."""
    target = STAGE / path
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_bytes() != content:
        target.write_bytes(content)
    return target.as_posix()


def extensions() -> list[Extension]:
    from Cython.Build import cythonize

    modules = [Extension(SHARED, [(STAGE / "_cython.c").as_posix()], extra_compile_args=FLAGS)]
    for types in sorted([*Path("engine").rglob("*.pxd"), *Path("solver").rglob("*.pxd")]):
        source = types.with_suffix(".py")
        staged("sapper" / types, types.read_bytes())
        name = ".".join(("sapper", *source.with_suffix("").parts))
        modules.append(Extension(name, [staged("sapper" / source, source.read_bytes())], extra_compile_args=FLAGS))
    return cythonize(
        modules,
        include_path=[str(STAGE)],
        compiler_directives={"language_level": 3, "annotation_typing": False},
        shared_utility_qualified_name=SHARED,
        nthreads=os.cpu_count() or 0,
        quiet=True,
    )


if __name__ == "__main__":
    setup(
        ext_modules=extensions() if not os.environ.get("SAPPER_PURE") and has_compiler() else [],
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
