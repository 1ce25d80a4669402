class Blob:
    @staticmethod
    def new(parts: object, *, type: str) -> Blob: ...

class URL:
    @staticmethod
    def createObjectURL(blob: Blob) -> str: ...  # noqa: N802
