from collections.abc import Callable

def eval(source: str) -> Callable[[str], str]: ...

class Blob:
    @staticmethod
    def new(parts: object, *, type: str) -> Blob: ...

class URL:
    @staticmethod
    def createObjectURL(blob: Blob) -> str: ...  # noqa: N802

class _LaterArchive:
    mount: str
    def downloadNow(self) -> str: ...  # noqa: N802
    def downloadMeanwhile(self) -> None: ...  # noqa: N802

laterArchive: _LaterArchive  # noqa: N816
