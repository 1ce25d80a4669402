"""Line plots in SVG. Places are in percent, so that text keeps its size at any width."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from noughts.web.html import Child, Html, el

Point = tuple[float, float]


class Axis(NamedTuple):
    label: str
    ticks: Sequence[float]

    def share(self, value: float) -> float:
        return 100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Series(NamedTuple):
    """`style` is a CSS class, which gives a dash pattern as well as a colour."""

    style: str
    points: Sequence[Point]


def axis(label: str, low: float, high: float, *, whole: bool = False, steps: int = 4) -> Axis:
    """An axis over at least this range, with round ticks."""
    high = high if high - low > 1e-9 * max(1, abs(high)) else low + 1
    rough = max((high - low) / steps, whole)
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return Axis(label, [n * step for n in range(floor(low / step), ceil(high / step) + 1)])


def plot(
    description: str, x: Axis, y: Axis, series: Sequence[Series], current: int | None = None
) -> Html:
    """`description` is the text alternative. With `current`, every point has a dot."""
    parts: list[Child] = []
    for tick in y.ticks:
        level = f"{100 - y.share(tick):.2f}%"
        parts.append(el("line.ruling", x1=0, x2="100%", y1=level, y2=level))
        parts.append(el("text.y", _tick(tick), x=-7, y=level, dy="0.35em"))
    parts += [el("text", _tick(t), x=f"{x.share(t):.2f}%", y="100%", dy=18) for t in x.ticks]
    parts.append(el("text.name", x.label, x="50%", y="100%", dy=36))
    sideways = el("text.name", y.label, transform="translate(-44) rotate(-90)")
    parts.append(el("svg", sideways, y="50%"))
    for style, points in series:
        places = [(f"{x.share(a):.2f}", f"{100 - y.share(b):.2f}") for a, b in points]
        line = el(f"polyline.{style}", points=" ".join(map(",".join, places)))
        parts.append(el("svg", line, viewBox="0 0 100 100", preserveAspectRatio="none"))
        for index, (across, down) in enumerate(places if current is not None else ()):
            now = index == current
            dot = "circle.current" if now else "circle"
            parts.append(el(dot, cx=f"{across}%", cy=f"{down}%", r=6 if now else 3))
    return el("div.mdp-plot", el("svg", parts, role="img", aria_label=description))


def _tick(value: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{suffix}".replace("-", "−")
    return f"{value:g}".replace("-", "−")
