class _Page:
    def report(self, progress: str) -> object: ...

sync: _Page
