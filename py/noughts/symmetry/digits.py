"""Whole numbers as text, at any length."""

# A host can limit `str(int)`, but to no fewer than 640 digits.
_CHUNK_DIGITS = 600


def digits(number: int, separator: str = "") -> str:
    """Every digit of a number, with `separator` ("" or ",") between the thousands."""
    if number < 0:
        return "-" + digits(-number, separator)
    chunk, tail = 10**_CHUNK_DIGITS, []
    while number >= chunk:
        number, low = divmod(number, chunk)
        tail.append(format(chunk + low, separator)[1:])  # The extra 1 keeps the leading zeros.
    return format(number, separator) + "".join(reversed(tail))
