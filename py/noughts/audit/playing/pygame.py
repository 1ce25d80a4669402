"""As much of pygame as a game needs to be played: events, the mouse, rectangles and their text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace
from typing import Any, Final, Self
from zlib import crc32

from noughts.audit.playing.sitting import SITTING, Action, Wait
from noughts.audit.runners.toolkits import StandIn

Point = tuple[int, int]

_ANCHORS: Final = {
    "left": (0, None), "x": (0, None), "centerx": (1, None), "right": (2, None),
    "top": (None, 0), "y": (None, 0), "centery": (None, 1), "bottom": (None, 2),
    "topleft": (0, 0), "midtop": (1, 0), "topright": (2, 0),
    "midleft": (0, 1), "center": (1, 1), "midright": (2, 1),
    "bottomleft": (0, 2), "midbottom": (1, 2), "bottomright": (2, 2),
}  # fmt: skip
"""How many halves of the width and of the height each lies from the top left corner."""
_KEYS: Final = {"K_RETURN": 13, "K_SPACE": 32}


@dataclass
class _Window:
    size: Point = (600, 600)
    mouse: Point = (0, 0)
    pressed: bool = False
    clicking: list[str] = field(default_factory=list)
    """The events of a click that are still to come, one a frame."""
    events: list[SimpleNamespace] = field(default_factory=list)
    timers: set[int] = field(default_factory=set)
    targets: dict[Action, str] = field(default_factory=dict)
    """What this frame has drawn or tested, with its text."""
    shown: dict[Action, str] = field(default_factory=dict)


_window = _Window()


def forget() -> None:
    vars(_window).update(vars(_Window()))


def _numbers(parts: Any) -> list[int]:
    is_flat = not hasattr(parts, "__iter__")
    return [int(parts)] if is_flat else [number for part in parts for number in _numbers(part)]


class Rect:
    def __init__(self, *parts: Any) -> None:
        left, top, self.width, self.height = _numbers(parts)
        self._corner = [left, top]

    def __getattr__(self, name: str) -> Any:
        if name in ("w", "h", "size"):
            return {"w": self.width, "h": self.height, "size": (self.width, self.height)}[name]
        if name not in _ANCHORS:
            raise AttributeError(name)
        point = [self._corner[axis] + offset for axis, offset in self._offsets(name)]
        return tuple(point) if len(point) > 1 else point[0]

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in _ANCHORS:
            super().__setattr__(name, value)
            return
        for (axis, offset), number in zip(self._offsets(name), _numbers(value), strict=True):
            self._corner[axis] = number - offset

    def __iter__(self) -> Iterator[int]:
        return iter((*self._corner, self.width, self.height))

    def __getitem__(self, index: int) -> int:
        return list(self)[index]

    def collidepoint(self, *point: Any) -> bool:
        _window.targets.setdefault(self.center, "")
        x, y = _numbers(point)
        return bool(self.left <= x < self.right and self.top <= y < self.bottom)

    def move(self, *by: Any) -> "Rect":
        x, y = _numbers(by)
        return Rect(self.left + x, self.top + y, self.size)

    def inflate(self, *by: Any) -> "Rect":
        x, y = _numbers(by)
        return Rect(self.left - x // 2, self.top - y // 2, self.width + x, self.height + y)

    def copy(self) -> "Rect":
        return Rect(self)

    def _offsets(self, anchor: str) -> list[tuple[int, int]]:
        halves = enumerate(zip(_ANCHORS[anchor], (self.width, self.height), strict=True))
        return [(axis, side * half // 2) for axis, (half, side) in halves if half is not None]


class Surface(StandIn):
    """`label` is the text that was rendered on it, or the name of its image."""

    def __init__(self, size: Any = (100, 100), *flags: object, label: str = "", **more: Any):
        self._size, self.label = tuple(_numbers(size)), label

    def get_size(self) -> tuple[int, ...]:
        return self._size

    def get_width(self) -> int:
        return self._size[0]

    def get_height(self) -> int:
        return self._size[1]

    def get_rect(self, **anchors: Any) -> Rect:
        rectangle = Rect(0, 0, self._size)
        for name, value in anchors.items():
            setattr(rectangle, name, value)
        return rectangle

    def blit(self, source: Any, dest: Any = (0, 0), *more: object, **options: object) -> Rect:
        source = source if isinstance(source, Surface) else Surface()
        drawn = Rect(_numbers(dest)[:2], source._size)
        if source.label:
            _window.targets[drawn.center] = source.label
        return drawn

    def convert(self, *format: object) -> Self:
        return self

    convert_alpha = copy = subsurface = convert


class _Font(StandIn):
    def size(self, text: str) -> Point:
        return 12 * len(text), 24

    def render(self, text: object, *style: object, **options: object) -> Surface:
        return Surface(self.size(str(text)), label=str(text))


class _Group(list[Any]):
    def add(self, *sprites: object) -> None:
        self.extend(sprites)

    def update(self, *arguments: object) -> None:
        for sprite in self:
            sprite.update(*arguments)

    def draw(self, surface: object) -> None:
        """Nobody is looking."""


@cache  # Some games compare them with `is`.
def _constant(name: str) -> int:
    if name.startswith("K_"):
        return ord(name[2]) if len(name) == 3 else _KEYS.get(name, crc32(name.encode()))
    return 1 if name == "BUTTON_LEFT" else crc32(name.encode())


def _event(kind: str, **details: object) -> SimpleNamespace:
    return SimpleNamespace(type=_constant(kind), **details)


def _motion() -> SimpleNamespace:
    """A hand is never still, and some games move only when there is an event."""
    return _event("MOUSEMOTION", pos=_window.mouse)


def _events(*kinds: object) -> list[SimpleNamespace]:
    """A click takes three frames, as some games look at the mouse and not at its events."""
    sitting = SITTING.get()
    is_redrawn = any(_window.targets.values())
    _window.shown, _window.targets = _window.targets | ({} if is_redrawn else _window.shown), {}
    if _window.clicking:
        kind = _window.clicking.pop(0)
        _window.pressed = kind.endswith("DOWN")
        return [_event(kind, pos=_window.mouse, button=1)]
    if sitting.idles():
        return [_motion(), *(SimpleNamespace(type=kind) for kind in sorted(_window.timers))]
    action = sitting.act(Wait(None, _window.shown, (0, 0, *_window.size)))
    if isinstance(action, str):
        key = {"key": _constant(action), "unicode": action[2:] * (len(action) == 3)}
        return [_event("KEYDOWN", **key), _event("KEYUP", **key)]
    _window.mouse = action if isinstance(action, tuple) else (0, 0)
    _window.clicking = ["MOUSEBUTTONDOWN", "MOUSEBUTTONUP"]
    return [_motion()]


def _next_event() -> SimpleNamespace:
    _window.events = _window.events or _events() or [_event("NOEVENT")]
    return _window.events.pop(0)


def _set_mode(size: Any = (0, 0), *flags: object, **options: object) -> Surface:
    width, height = _numbers(size)
    _window.size = (width, height) if width else _window.size
    return Surface(_window.size)


def _set_timer(kind: int, milliseconds: int, *loops: object) -> None:
    (_window.timers.add if milliseconds else _window.timers.discard)(kind)


def _draw_rect(surface: object, color: object, rect: Any, *style: Any, **options: Any) -> Rect:
    _window.targets.setdefault(Rect(rect).center, "")
    return Rect(rect)


def _scaled(image: Any, size: Any) -> Surface:
    return Surface(size, label=image.label if isinstance(image, Surface) else "")


def _wait(*milliseconds: object) -> int:
    SITTING.get().look()
    return 16


_MEMBERS: Final[dict[str, object]] = {
    **dict.fromkeys(("Rect", "rect.Rect"), Rect),
    **dict.fromkeys(("event.wait", "event.poll"), _next_event),
    **dict.fromkeys(("font.Font", "font.SysFont"), _Font),
    **dict.fromkeys(("transform.scale", "transform.smoothscale"), _scaled),
    **dict.fromkeys(("display.update", "display.flip", "time.wait", "time.delay"), _wait),
    "Surface": Surface,
    "error": RuntimeError,
    "time.Clock": lambda: SimpleNamespace(tick=_wait, get_fps=_wait, get_time=_wait),
    "sprite.Group": _Group,
    "event.get": _events,
    "display.set_mode": _set_mode,
    "display.get_surface": lambda: Surface(_window.size),
    "draw.rect": _draw_rect,
    **dict.fromkeys(("transform.flip", "transform.rotate"), lambda image, *how: image),
    "image.load": lambda file: Surface(label=str(file)),
    "mouse.get_pos": lambda: _window.mouse,
    "mouse.get_pressed": lambda *buttons: (_window.pressed, False, False),
    "key.get_pressed": lambda: defaultdict(bool),
    "time.set_timer": _set_timer,
    "time.get_ticks": lambda: int(1_000 * SITTING.get().seconds),
}
_MODULES: Final = {path.partition(".")[0] for path in _MEMBERS if "." in path} | {"locals"}


class _Module:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, part: str) -> Any:
        return member(f"{self._name}.{part}")


def member(path: str) -> Any:
    """What pygame has at a path such as `pygame.event.get`."""
    return _named(path) or StandIn()


@cache  # A game asks for the same ones in every frame.
def _named(path: str) -> object:
    within, name = path.removeprefix("pygame.").removeprefix("locals."), path.rpartition(".")[2]
    if name.startswith("__"):
        raise AttributeError(name)
    if within in _MEMBERS:
        return _MEMBERS[within]
    if name.isupper() or name.startswith("K_"):
        return _constant(name)
    return _Module(path) if within in _MODULES else None
