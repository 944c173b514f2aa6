"""Compiled kernels on disk, in place of numba's own cache.

That one trusts a damaged file, fails on a full disk, ignores a folder that it can read but not write, and
misses changes to what a kernel calls in other files.
"""

import hashlib
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature

from icegames._compiling import PACKAGE, cache_folders, compiling, digest, turn
from icegames.storage.files import write_atomically

PATIENCE = 20
"""Seconds to wait for another process's compiler. On a busy machine, one of low priority may never end."""

_CHECKSUM_BYTES = 32


class KernelCache(NullCache):
    """A file for each signature and processor: a checksum, the stamp of the sources, and the code."""

    def __init__(self, kernel: Any) -> None:
        """Take over the caching of a numba function."""
        source = Path(kernel.py_func.__code__.co_filename)
        self.name = f"{source.stem}.{kernel.__name__}"
        self.folders = cache_folders(source.parent)
        self.kept: Path | None = None
        """The file that holds the code last loaded or compiled, if any could."""
        self.damaged: set[Path] = set()
        self._stamp = digest(numba.__version__, source.read_bytes(), _kernel_sources(source.parent)).encode()
        self._kernel, self._compile = kernel, kernel.compile
        kernel._cache, kernel.compile = self, self._compile_in_turn

    def _compile_in_turn(self, signature: Any) -> Any:
        if self._read(signature):
            return self._compile(signature)
        # numba looks in the cache again, and so finds what the process that we waited for has compiled.
        with compiling(self.name), turn(self.name, PATIENCE):
            return self._compile(signature)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        if (code := self._read(sig)) is None:
            return None
        self._keep(sig, code)
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # Such code holds addresses of this process.
            self._keep(sig, dumps(cres._reduce()))

    def _paths(self, signature: Any) -> list[Path]:
        arguments = [str(argument) for argument in normalize_signature(signature)[0]]
        machine = self._kernel.targetctx.codegen().magic_tuple()
        key = digest(arguments, machine, sys.implementation.cache_tag, getattr(sys, "abiflags", ""))
        return [folder / f"{self.name}-{key}.nbc" for folder in self.folders]

    def _read(self, signature: Any) -> bytes | None:
        return next(filter(None, map(self._code_in, self._paths(signature))), None)

    def _code_in(self, path: Path) -> bytes | None:
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, stamped = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != hashlib.sha256(stamped).digest():
            self.damaged.add(path)
            return None
        return stamped.removeprefix(self._stamp) if stamped.startswith(self._stamp) else None

    def _keep(self, signature: Any, code: bytes) -> None:
        """Leave the code in the first folder that has it or takes it."""
        stamped, self.kept = self._stamp + code, None
        for path in self._paths(signature):
            with suppress(OSError):
                if self._code_in(path) is None:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    write_atomically(path, hashlib.sha256(stamped).digest() + stamped)
                self.kept = path
                return


@cache
def _kernel_sources(folder: Path) -> str:
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return digest((PACKAGE / "_jit.py").read_bytes(), *(text for text in sources if b"icegames._jit" in text))
