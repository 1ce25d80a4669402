"""As much of tkinter and turtle as a game needs to be played: controls, dialogs and timers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, Final

from noughts.audit.playing.sitting import SITTING, Action, Wait
from noughts.audit.runners.toolkits import StandIn

TOOLKITS: Final = ("tkinter", "customtkinter", "ttkbootstrap", "turtle")
_CLICKS: Final = ("<Button-1>", "<1>", "<Button>", "<ButtonPress-1>", "<ButtonRelease-1>")
_SURFACES: Final = ("Canvas", "Tk", "CTk", "CTkCanvas")
_SIDE: Final = 600

Handler = Callable[..., object]


@dataclass
class _Desktop:
    widgets: list["Widget"] = field(default_factory=list)
    controls: list[tuple["Widget", str | None, Handler]] = field(default_factory=list)
    """A control with no label of its own has its widget's text."""
    surfaces: list[tuple["Widget", Handler]] = field(default_factory=list)
    timers: dict[object, Handler] = field(default_factory=dict)
    centred: bool = False


_desktop = _Desktop()


def forget() -> None:
    vars(_desktop).update(vars(_Desktop()))


class Variable(StandIn):
    def __init__(self, blank: object, master: object = None, value: object = None) -> None:
        self.set(blank if value is None else value)


class Widget(StandIn):
    _kind = "Widget"
    _open = True

    def __init__(self, master: Any = None, *arguments: Any, **options: Any) -> None:
        roots = [each for each in _desktop.widgets if each._kind.endswith("Tk") and each._open]
        orphan = master is None and roots and not self._kind.endswith("Tk")
        self.master = self._master = roots[0] if orphan else master
        self._cell: dict[str, object] = {}
        _desktop.widgets.append(self)
        if self._kind == "OptionMenu":
            options.update(variable=arguments[0], values=arguments[1:])
        self.config(**{"state": "normal", **options})
        if self._kind.endswith(("utton", "CheckBox", "Switch")) and "values" not in options:
            self._offer(None, self.invoke)

    def config(self, *arguments: Any, **options: Any) -> None:
        options.update(*(each for each in arguments if isinstance(each, dict)))
        super().config(**options)
        for value in options.get("values", ()):
            self._offer(str(value), partial(self._choose, value))

    configure = config

    def __setitem__(self, option: Any, value: object) -> None:
        self.config(**{option: value})

    def invoke(self) -> None:
        if variable := self["variable"]:
            variable.set(self["value"] if self["value"] != "" else not variable.get())
        if self["command"]:
            self["command"]()

    def get(self, *arguments: object) -> Any:
        variable = self["textvariable"] or self["variable"]
        typed = "3" if "Entry" in self._kind else ""  # It serves as a name, a size or a count.
        return (variable.get() if variable else self["value"]) or typed

    def set(self, value: object = "", *arguments: object) -> None:
        StandIn.set(self["textvariable"] or self["variable"] or self, value)

    def current(self, index: int = 0) -> None:
        self.set(self["values"][index])

    def insert(self, index: object, text: object = "", *tags: object) -> None:
        self.set(text)

    def bind(self, sequence: str, func: Handler, add: object = None) -> None:
        def handle(x: int = 1, y: int = 1) -> None:
            func(SimpleNamespace(x=x, y=y, widget=self, num=1))

        if sequence == "<<ComboboxSelected>>":
            self["command"] = lambda value: handle()
        elif sequence in _CLICKS:
            self._offer(None, handle)
            _desktop.surfaces += [(self, handle)] * (self._kind in _SURFACES)

    def unbind(self, sequence: str, *more: object) -> None:
        if sequence in _CLICKS:
            _desktop.surfaces = [each for each in _desktop.surfaces if each[0] is not self]

    def tag_bind(self, tag: object, sequence: str, func: Handler) -> None:
        if sequence in _CLICKS:
            self._offer(str(tag), lambda: func(SimpleNamespace(x=1, y=1, widget=self)))

    def add_command(self, label: str = "", command: Any = None, **options: Any) -> None:
        _kind("Button")(self, text=label, command=command, **options)

    add_radiobutton = add_checkbutton = add_command

    def after(self, delay: object, func: Handler | None = None, *arguments: object) -> object:
        token = object()
        _desktop.timers[token] = partial(func or SITTING.get().look, *arguments)
        return token

    def after_idle(self, func: Handler, *arguments: object) -> object:
        return self.after(0, func, *arguments)

    def after_cancel(self, token: object) -> None:
        _desktop.timers.pop(token, None)

    def grid(self, **cell: object) -> None:
        self._cell = cell

    def grid_info(self) -> dict[str, object]:
        return self._cell

    def winfo_children(self) -> list["Widget"]:
        return [each for each in _desktop.widgets if each._master is self and each._open]

    def winfo_exists(self) -> bool:
        return self._open

    def winfo_width(self) -> int:
        return int(self["width"] or _SIDE)

    def winfo_height(self) -> int:
        return int(self["height"] or _SIDE)

    def destroy(self) -> None:
        SITTING.get().look()
        self._open = False
        for child in Widget.winfo_children(self):
            Widget.destroy(child)

    quit = destroy

    def mainloop(self, *arguments: object) -> None:
        _loop(lambda: any(each._open for each in _desktop.widgets))

    def wait_window(self, window: "Widget | None" = None) -> None:
        _loop(lambda: (window or self)._open)

    def _offer(self, label: str | None, handler: Handler) -> None:
        SITTING.get().keep_callers()
        _desktop.controls.append((self, label, handler))

    def _choose(self, value: object) -> None:
        self.set(value)
        if self["command"]:
            self["command"](value)


def _loop(goes_on: Callable[[], bool]) -> None:
    sitting = SITTING.get()
    sitting.keep_callers()
    sitting.modules.append(names := dict[str, object]())
    while goes_on():
        if _desktop.timers and sitting.idles():
            for token in list(_desktop.timers):
                _desktop.timers.pop(token, lambda: None)()
            continue
        controls, surfaces = _controls(), [s for s in _desktop.surfaces if s[0]._open]
        names["controls"] = [widget for widget, _, _ in _desktop.controls if widget._open]
        labels = {action: label for action, (label, _) in controls.items()}
        action = sitting.act(Wait(None, labels, _area(surfaces[-1][0]) if surfaces else None))
        if isinstance(action, tuple) and surfaces:
            surfaces[-1][1](*action)
        elif action in controls:
            controls[action][1]()


def _controls() -> dict[Action, tuple[str, Handler]]:
    """By label where that is a word of its own, and else by number. A disabled one does nothing."""
    shown = [each for each in _desktop.controls if each[0]._open and each[0]._kind not in _SURFACES]
    shown += [each for each in _desktop.controls if each[1] and each[0]._kind in _SURFACES]
    labels = [label or str(widget["text"]).strip() for widget, label, _ in shown]
    controls: dict[Action, tuple[str, Handler]] = {}
    for number, (label, (widget, _, handler)) in enumerate(zip(labels, shown, strict=True)):
        is_named = len(label) > 1 and labels.count(label) == 1
        disabled = widget["state"] == "disabled" and handler == widget.invoke
        controls[label if is_named else number] = label, (lambda: None) if disabled else handler
    return controls


def _area(surface: Widget) -> tuple[int, int, int, int]:
    width, height = Widget.winfo_width(surface), Widget.winfo_height(surface)
    return (-width // 2, -height // 2, width, height) if _desktop.centred else (0, 0, width, height)


def _on_screen_click(handler: Handler | None, *button: object) -> None:
    SITTING.get().keep_callers()
    _desktop.centred = True
    _desktop.surfaces = [(Widget(), handler)] if handler else []


def _mainloop() -> None:
    Widget().mainloop()


def _asked(answers: dict[Action, object], title: str = "", message: str = "", **more: Any) -> Any:
    question = more.get("prompt", message)
    action = SITTING.get().act(Wait(None, {each: f"{question} {each}" for each in answers}))
    return answers.get(action or "")


def _typed(read: type, title: str = "", prompt: str = "", *more: object, **options: object) -> Any:
    SITTING.get().write(prompt)
    return read(SITTING.get().read_line())


class _Module:
    def __getattr__(self, name: str) -> Any:
        return member(name)


_BLANKS: Final = {"StringVar": "", "IntVar": 0, "BooleanVar": False, "DoubleVar": 0.0}
_MEMBERS: Final[dict[str, object]] = {
    **{name: partial(Variable, blank) for name, blank in _BLANKS.items()},
    **dict.fromkeys(("ttk", "messagebox", "simpledialog", "font"), _Module()),
    **dict.fromkeys(("askyesno", "askokcancel"), partial(_asked, {"Yes": True, "No": False})),
    **dict.fromkeys(("askstring", "textinput"), partial(_typed, str)),
    **dict.fromkeys(("askinteger", "numinput"), partial(_typed, int)),
    **dict.fromkeys(("mainloop", "done"), _mainloop),
    **dict.fromkeys(("onscreenclick", "onclick"), _on_screen_click),
    "askquestion": partial(_asked, {"Yes": "yes", "No": "no"}),
    "showinfo": lambda *message, **options: SITTING.get().look(),
    "ontimer": lambda handler, t=0: Widget().after(t, handler),
    **dict.fromkeys(("Grid", "Pack", "Place"), StandIn()),
    "Screen": _Module,
    "TclError": RuntimeError,
}


@cache
def _kind(name: str) -> type[Widget]:
    return type(name, (Widget,), {"_kind": name})


def member(name: str) -> Any:
    """What the toolkit has under that name."""
    if name.startswith("__"):
        raise AttributeError(name)
    if name in _MEMBERS:
        return _MEMBERS[name]
    if name.isupper() and name[0] != "_":
        return name.lower()
    return _kind(name) if name[0].isupper() else StandIn()
