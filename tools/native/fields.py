"""The C types that hold a hand, written from the annotations of `State`, `Dealer` and `Hand`.

They never leave the extension. Python is given a plain `State` or `Dealer` with the same contents,
so a pickle is the same in both builds.
"""

import ast

from tools.native.sources import Source, fields_of

HOMES = {"State": "rules.state", "Dealer": "game.dealer", "Hand": "game.hand"}
_OWN = ("State", "Dealer")
_NUMBERS = {"int": "long long", "bool": "bint"}

_STATE = """
@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class State:
    cdef Numbers n
    cdef State last_read  # with `plain`, what Python was given last
    cdef object plain

    cpdef State copy(self):
        cdef State twin = State.__new__(State)
        twin.n = self.n
        return twin

cdef plain_State(State own):
    if own.last_read is None or memcmp(&own.n, &own.last_read.n, sizeof(Numbers)):
        own.plain, own.last_read = unpacked(&own.n), own.copy()
    return own.plain
"""
_NEW_HAND = """
cdef inline HandFields new_Hand(kind):
    return <HandFields>(<PyTypeObject*>HandFields).tp_new(kind, <PyObject*>(), NULL)

# help(Hand) shows this name, which would otherwise be the extension's, with its digest.
(<PyTypeObject*>HandFields).tp_name = "sidepot.native.HandFields"
cdef object Hand = on_fields(PlainHand, HandFields)
CLASSES["Hand"] = Hand
"""


def c_type(annotation: ast.expr | None, has_numbers: bool = False) -> str:
    name = ast.unparse(annotation).strip("'") if annotation else ""
    if has_numbers and name in _NUMBERS:
        return _NUMBERS[name]
    if has_numbers and name.startswith(("list[", "dict[")):
        return name[:4]
    return name if name in _OWN else "object"


def arrays_of(state: Source) -> dict[str, int]:
    """The lists in `State`, with their lengths."""
    return {
        name: state.integer(field.value.args[0])
        for name, field in fields_of(state.classes["State"]).items()
        if isinstance(field.value, ast.Call)
    }


def numbers_of(state: Source) -> list[str]:
    return [name for name in fields_of(state.classes["State"]) if name not in arrays_of(state)]


def state_type(source: Source) -> list[str]:
    arrays = arrays_of(source)
    numbers = numbers_of(source)
    return [
        "cdef struct Numbers:",
        *(f"    long long {name}" for name in numbers),
        *(f"    long long {name}_items[{length}]" for name, length in arrays.items()),
        *(f"    long long {name}_count" for name in arrays),
        _STATE,
        "cdef State packed_State(plain):\n    cdef State own = State.__new__(State)",
        *(f"    own.n.{name} = plain.{name}" for name in numbers),
        *(
            f"    own.n.{name}_count = c_fill(own.n.{name}_items, {length}, plain.{name})"
            for name, length in arrays.items()
        ),
        "    return own",
        "cdef unpacked(Numbers *n):\n    plain = object.__new__(PlainState)",
        *(f"    plain.{name} = n.{name}" for name in numbers),
        *(f"    plain.{name} = c_as_list(n.{name}_items, n.{name}_count)" for name in arrays),
        "    return plain",
    ]


def dealer_type(source: Source, methods: list[str]) -> list[str]:
    types = _types(source.classes["Dealer"])
    return [
        "@cython.final\n@cython.freelist(8)\ncdef class Dealer:",
        *(f"    cdef {kind} {name}" for name, kind in types.items()),
        *methods,
        "cdef inline Dealer new_Dealer():\n    return Dealer.__new__(Dealer)",
        "cdef Dealer packed_Dealer(plain):\n    cdef Dealer own = new_Dealer()",
        *(f"    own.{n} = {_as('packed', kind, f'plain.{n}')}" for n, kind in types.items()),
        "    return own",
        "cdef plain_Dealer(Dealer own):\n    plain = object.__new__(PlainDealer)",
        *(f"    plain.{n} = {_as('plain', kind, f'own.{n}')}" for n, kind in types.items()),
        "    return plain",
    ]


def hand_type(source: Source) -> list[str]:
    """The base of `Hand`, which stays a class that can be patched and subclassed."""
    lines = ["cdef class HandFields:", "    cdef object __weakref__"]
    for name, kind in _types(source.classes["Hand"]).items():
        if kind not in _OWN:
            lines.append(f"    cdef public {kind} {name}")
            continue
        lines += [
            f"    cdef {kind} c{name}",
            f"    @property\n    def {name}(self): return plain_{kind}(self.c{name})",
            f"    @{name}.setter\n    def {name}(self, plain): self.c{name} = packed_{kind}(plain)",
        ]
    return [*lines, _NEW_HAND]


def slots_of(hand: Source) -> dict[str, str]:
    """Each private slot of `Hand`, with its name in `HandFields`."""
    types = _types(hand.classes["Hand"])
    return {n: f"c{n}" if kind in _OWN else n for n, kind in types.items() if n.startswith("_")}


def _types(kind: ast.ClassDef) -> dict[str, str]:
    return {name: c_type(field.annotation, True) for name, field in fields_of(kind).items()}


def _as(form: str, kind: str, value: str) -> str:
    return f"{form}_{kind}({value})" if kind in _OWN else value
