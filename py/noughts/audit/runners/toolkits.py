"""Stand-ins for windows, sound and colour, so that a game's logic loads without any of them."""

import ast
import builtins
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, Final

TOOLKITS: Final = frozenset(
    {"tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "pygame", "pyglet"}
    | {"PyQt5", "PyQt6", "PySide2", "PySide6", "kivy", "wx", "arcade", "PySimpleGUI", "curses"}
    | {"graphics", "simplegui", "PIL", "matplotlib", "IPython", "streamlit", "pyfiglet"}
    | {"playsound", "winsound", "pyttsx3", "colorama", "termcolor", "rich", "tabulate", "art"}
    | {"pyautogui", "pynput", "keyboard", "pgzrun", "pyperclip"}
    | {"cowsay", "emoji", "psutil", "loguru"}
)
_WAITING: Final = (".event.get", ".event.wait", ".event.poll", ".getMouse", ".getch")


class StandIn:
    """Takes any call and has any attribute. Like a widget, it remembers its options and value."""

    _name = ""
    _wait: Callable[[], object] = staticmethod(lambda: None)

    def __init__(self, *arguments: object, **options: object) -> None:
        self.config(**options)

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith("__" if type(self) is StandIn else "_"):
            raise AttributeError(name)
        return stand_in(f"{self._name}.{name}", self._wait)

    def __call__(self, *arguments: object, **options: object) -> "StandIn":
        if self._name.endswith(_WAITING):
            self._wait()
        made = stand_in(self._name, self._wait)
        made.config(**options)
        return made

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (StandIn,)

    def config(self, *arguments: object, **options: object) -> None:
        vars(self).setdefault("_options", {}).update(options)

    configure = config

    def __getitem__(self, option: object) -> Any:
        options = vars(self).get("_options", {})
        return options.get(option, "" if isinstance(option, str) else self)

    def __setitem__(self, option: object, value: object) -> None:
        vars(self).setdefault("_options", {})[option] = value

    cget = __getitem__

    def get(self, *arguments: object) -> Any:
        return self.__getattr__("get")() if self._name.endswith(".event") else self["value"]

    def set(self, value: object = "", *arguments: object) -> None:
        self["value"] = value

    def __iter__(self) -> Iterator["StandIn"]:
        return iter((self, self))  # A size or a point.

    def _combined(self, *other: object) -> "StandIn":
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = _combined
    __truediv__ = __rtruediv__ = __floordiv__ = __neg__ = __enter__ = _combined

    def __exit__(self, *error: object) -> None:
        """Exceptions pass through."""

    def __lt__(self, other: object) -> bool:
        return False

    __gt__ = __le__ = __ge__ = __lt__

    def __index__(self) -> int:
        return 0

    def __format__(self, style: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return f"<{self._name or 'window'}>"


class _Session(dict[str, object]):
    """Where a Streamlit app keeps its board, by key or as an attribute."""

    def __init__(self) -> None:
        self.__dict__ = self


def stand_in(name: str, wait: Callable[[], object]) -> StandIn:
    """`wait` is called when the code waits for a click or a key."""
    made = StandIn()
    vars(made).update(_name=name, _wait=wait)
    return made


def toolkit(name: str, importers: list[ast.Module], wait: Callable[[], object]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(
        __path__=[],
        session_state=_Session(),
        __all__=[word for tree in importers for word in _starred(tree, name)],
        __getattr__=stand_in(name, wait).__getattr__,
    )
    return module


def _starred(tree: ast.Module, module: str) -> set[str]:
    """What `import *` should give: the names that the code uses and never defines."""
    used, defined = set[str](), set(vars(builtins))
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.alias):
            defined.add(node.asname or node.name)
    # Any other name in small letters is likelier a slip, which must stay a NameError.
    usual = ("mainloop", "messagebox", "ttk", "font", "display", "event", "draw", "mouse", "init")
    missing = {name for name in used - defined if not name.startswith("__")}
    return {name for name in missing if module == "turtle" or name[0].isupper() or name in usual}
