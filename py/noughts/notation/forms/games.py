"""Records of games: SGF, Piskvork's .psq, named moves, and a table with a game a row."""

import re
from collections.abc import Iterable, Iterator

from noughts.notation.entry import Entry, Options, Reader, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms.columns import BOARD_NAMES, LABEL_NAMES, in_reading_order
from noughts.notation.forms.rows import DELIMITERS, fields
from noughts.notation.moves import game_entry

_GOMOKU = (15, 15)
_SGF_TOKEN = re.compile(r"[()]|([A-Z]+)((?:\s*+\[(?:[^\]\\]|\\.)*+\])++)", re.S)
_MOVE_COLUMN = re.compile(r"(?:m|move|ply|turn)[\W_]?\d+|moves|move[\W_]?(?:list|sequence)")
_NOT_IN_TURN = "Only games played in turn from an empty board, with no pass, are read from SGF."
_NO_MOVE = ("", "?", "-", "-1", "na", "n/a", "nan", "none", "null")


def sgf(feed: Feed, options: Options, _: Reader) -> Iterator[Entry]:
    """The main line of each game. Black is X."""
    lines = feed.gather(lambda _: True, "The SGF")
    text, depth, line, at = "\n".join(line.text for line in lines), 0, lines[0].number, 0
    game: list[tuple[str, str]] | None = None
    for token in _SGF_TOKEN.finditer(text):
        if token[0] == "(" and not depth:
            game, line, at = [], line + text.count("\n", at, token.start()), token.start()
        elif token[0] == ")" and game is not None:  # The first branch to close is the main line.
            yield _sgf_game(game, options, line)
            game = None
        elif token[1] and game is not None:
            game.append((token[1], token[2].strip()[1:-1]))
        depth += (token[0] == "(") - (token[0] == ")")
    if game is not None:
        yield unreadable("The game's bracket isn't closed.", line)


def _sgf_game(properties: list[tuple[str, str]], options: Options, line: int) -> Entry:
    named = dict(properties)
    moves = [(side, place) for side, place in properties if side in ("B", "W")]
    size = re.fullmatch(r"(\d{1,2})(?::(\d{1,2}))?", named.get("SZ", "15"))
    turns = "".join(side for side, _ in moves)
    placed = all(re.fullmatch("[a-z]{2}", place) for _, place in moves)
    if not (size and placed) or named.keys() & {"AB", "AW", "AE"} or re.search("BB|WW", turns):
        return unreadable(_NOT_IN_TURN, line)
    names = " ".join(f"{place[0]}{ord(place[1]) - ord('a') + 1}" for _, place in moves)
    options = options._replace(size=options.size or (int(size[2] or size[1]), int(size[1])))
    return game_entry(names, options, line, {"first": "O"} if turns[:1] == "W" else {})


def psq(feed: Feed, options: Options, _: Reader) -> Iterator[Entry]:
    """A line with the width and height, then a column and row from 1 on each line."""
    first, *lines = feed.gather(lambda line: "Piskvorky" not in line.text, "The game")
    columns, rows = map(int, re.findall(r"\d+", first.text)[:2])
    moves = (re.fullmatch(r"\s*(\d+),(\d+),-?\d+\s*", line.text) for line in lines)
    pairs = " ".join(f"({move[2]},{move[1]})" for move in moves if move)
    options = options._replace(size=options.size or (rows, columns), count_from=1)
    yield game_entry(pairs, options, first.number, {})


def named_moves(feed: Feed, options: Options, _: Reader) -> Iterator[Entry]:
    """Gomoku's h8i9h9, on a 15x15 board unless the moves fit 3x3."""
    number, text = feed.take()
    small = not re.search("[d-z4-9]|[0-9]{2}", text, re.I)
    size = options.size or ((3, 3) if small else _GOMOKU)
    entry = game_entry(text, options._replace(size=size), number, {})
    note = "This was read as moves on a {}x{} board, with a1 at the top left.".format(*size)
    yield entry if options.size or entry.error else entry.changed(note=note)


def game_rows(feed: Feed, options: Options) -> Iterable[Entry] | None:
    """A header names the moves. With none, it takes `count_from` to say that rows are games."""
    first, *sample = feed.sample(30)
    delimiter = max(DELIMITERS, key=first.text.count)
    names = [name.strip().lower() for name in fields(first.text[:10_000], delimiter)]
    moves = [n for n, name in enumerate(names) if _MOVE_COLUMN.fullmatch(name)]
    if len(moves) == 1 and names[moves[0]][-1].isdigit():
        return None  # A title, such as Move 1.
    moves = in_reading_order(moves, names)
    labels = [n for n, name in enumerate(names) if name in (*LABEL_NAMES, "outcome")]

    def parts(text: str) -> tuple[str, str]:
        row = [field.strip().removesuffix(".0") for field in fields(text, delimiter)]
        played = [row[n] for n in moves if n < len(row)] or row
        while played and played[-1].lower() in _NO_MOVE:
            played.pop()
        label = "".join(row[n] for n in labels[:1] if n < len(row))
        return " ".join(move or "?" for move in played), label

    written = " ".join(parts(line.text)[0] for line in sample).lower()
    if moves and re.search(r"[3-9]", written) and not ({*names} & {*BOARD_NAMES} or "x" in written):
        feed.take()
    elif options.count_from is None or not re.fullmatch(r"[\d\s,;?]+", first.text):
        return None
    numbers = set(re.findall(r"\b\d+", written))
    if options.count_from is None and numbers & {"0", str(options.cells)}:  # One way for them all.
        options = options._replace(count_from=int("0" not in numbers))
    games = ((number, *parts(text)) for number, text in feed if re.search(r"\d", text))
    return (game_entry(game, options, n, {}).changed(label=label) for n, game, label in games)
