"""Compiles the hot modules where a C compiler exists. Without one, the same .py files run as they are.

A module is compiled if a .pxd file beside it gives the C types. SAPPER_PURE=1 skips the step.
"""

import os
from pathlib import Path

from setuptools import Extension, setup


def extensions() -> list[Extension]:
    from Cython.Build import cythonize
    from Cython.Compiler.Errors import CompileError

    # Cython finds a .pxd by its module's name, so the folders are staged under the name they install as.
    stage = Path("build", "stage")
    found = []
    for types in sorted([*Path("engine").rglob("*.pxd"), *Path("solver").rglob("*.pxd")]):
        for source in (types, types.with_suffix(".py")):
            staged = stage / "sapper" / source
            staged.parent.mkdir(parents=True, exist_ok=True)
            if not staged.exists() or staged.read_bytes() != source.read_bytes():
                staged.write_bytes(source.read_bytes())
        name = ".".join(("sapper", *types.with_suffix("").parts))
        # Fused multiply-adds would round differently from Python, and so play other games.
        flags = [] if os.name == "nt" else ["-O2", "-g0", "-ffp-contract=off"]
        found.append(Extension(name, [staged.as_posix()], extra_compile_args=flags))
    directives = {"language_level": 3, "annotation_typing": False}
    try:
        compiled: list[Extension] = cythonize(
            found, include_path=[str(stage)], compiler_directives=directives, quiet=True
        )
    except CompileError:
        return []
    for extension in compiled:
        extension.optional = True
    return compiled


setup(
    ext_modules=[] if os.environ.get("SAPPER_PURE") else extensions(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
