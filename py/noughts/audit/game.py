"""A game to replay: one that beats a bot, or one that proves a board valid."""

from dataclasses import dataclass

from noughts.board import Position


@dataclass(frozen=True)
class Game:
    moves: tuple[int, ...]
    end: Position

    def positions(self) -> list[Position]:
        """The empty board, then the board after each move."""
        game = [Position.start(self.end.rules)]
        for cell in self.moves:
            game.append(game[-1].play(cell))
        return game

    def turns(self) -> list[str]:
        name = self.end.rules.cell_name
        played = zip(self.positions(), self.moves, strict=False)
        return [f"{before.to_move} {name(cell)}" for before, cell in played]

    def __str__(self) -> str:
        return ", ".join(self.turns())


class Defeat(Game):
    @property
    def forfeit(self) -> bool:
        """Whether the bot loses by having no legal move at the end."""
        return not self.end.finished
