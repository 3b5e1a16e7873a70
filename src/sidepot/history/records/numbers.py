"""Numbers for hands and games that no room has numbered."""

from hashlib import blake2b


def number_for(facts: object, digits: int) -> str:
    """The same for the same facts, which cannot be told from it. Users store these numbers."""
    least: int = 10 ** (digits - 1)
    digest = blake2b(ascii(facts).encode(), digest_size=8).digest()
    return str(least + int.from_bytes(digest) % (9 * least))


def game_number(name: str) -> str:
    return number_for(name, 10)
