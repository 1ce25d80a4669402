"""Text from whatever holds it."""


def text_of(source: object) -> str:
    return str(source)
