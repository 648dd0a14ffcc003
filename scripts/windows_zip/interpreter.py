"""A Python for Windows that ignores any other, made from conda-forge's packages."""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file
from zipfile import ZipFile

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

PACKAGES = "packages"  # The folder beside python.exe from which it imports.

# Each package by name, version and build, with the files that are taken from it.
# It stays at 3.11 because Wine 8, under which it is tested, cannot run 3.12.
_TAKEN = {
    "python 3.11.16 hb12b558_0_cpython": ["python.exe", "python3*.dll", "DLLs/*.pyd"],
    "bzip2 1.0.8 h0ad9c76_10": ["Library/bin/libbz2.dll"],
    "libexpat 2.8.1 hac47afa_1": ["Library/bin/libexpat.dll"],
    "libffi 3.7.0 h3d046cb_1": ["Library/bin/ffi-8.dll"],
    "liblzma 5.8.3 hfd05255_1": ["Library/bin/liblzma.dll"],
    "libsqlite 3.53.4 hf5d6505_1": ["Library/bin/sqlite3.dll"],
    "libzlib 1.3.2 hfd05255_3": ["zlib.dll"],
    "openssl 3.6.4 hf411b9b_0": ["Library/bin/lib*-3-x64.dll"],
    "vc14_runtime 14.51.36247 habf1de7_41": ["vcruntime140.dll", "vcruntime140_1.dll"],
}
_UNUSED_EXTENSIONS = ("_ctypes_test", "_msi", "_test", "_tkinter", "xxlimited")
_UNUSED_LIBRARY = {
    *("distutils", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data"),
    *("test", "tests", "tkinter", "turtle.py", "turtledemo", "venv"),
}


def add(folder: Path, licences: Path) -> None:
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        for pin, patterns in _TAKEN.items():
            name, version, build = pin.split()
            package = Path(scratch, name)
            asyncio.run(_download(f"{name} =={version} {build}", package))
            if name != "libsqlite":  # It is in the public domain, and comes with no licence.
                shutil.copytree(package / "info" / "licenses", licences / f"{name}-{version}")
            for pattern in patterns:
                for file in package.glob(pattern):
                    if not file.name.startswith(_UNUSED_EXTENSIONS):
                        shutil.copy(file, folder)
        _pack_library(Path(scratch, "python", "Lib"), folder / "python311.zip")
    # With this file, Python heeds neither the registry nor PYTHONPATH and its like.
    (folder / "python311._pth").write_text(f"python311.zip\n.\n{PACKAGES}\n")


async def _download(pin: str, folder: Path) -> None:
    (found,) = await Gateway().query(["conda-forge"], ["win-64"], [pin], recursive=False)
    if not found:
        sys.exit(f"conda-forge does not have {pin}. Pin another in {__file__}.")
    await download_and_extract(Client(), found[0].url, folder, found[0].sha256)


def _pack_library(library: Path, archive: Path) -> None:
    """As one file, since Explorer is slow to unzip many small ones."""
    with ZipFile(archive, "w") as packed:
        for source in sorted(library.rglob("*.py")):
            name = source.relative_to(library)
            if _UNUSED_LIBRARY.isdisjoint(name.parts):
                compiled = source.with_suffix(".pyc")
                compile_file(
                    str(source),
                    str(compiled),
                    name.as_posix(),
                    doraise=True,
                    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
                )
                packed.write(compiled, name.with_suffix(".pyc"))
