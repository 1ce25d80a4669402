"""The engine's messages, as the page words them."""


def for_the_page(text: str) -> str:
    """A reader's message, with the page's controls in place of the command's options."""
    for option, control in (
        ("--size RxC", "--size"),
        ("ive --size ", "ive the size as "),
        (" or --size ", " or "),
        ("--size", "the size"),
        ("give --judge kattis-tictactoe", "choose the Kattis judge"),
        ("use --moves", "use “A game that reaches this board” in the Board view"),
    ):
        text = text.replace(option, control)
    return text
