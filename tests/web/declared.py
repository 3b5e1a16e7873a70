"""Holds what a server sent against the pages' declared types, with TypeScript's own checker."""

import json
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
TSC = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
DECLARATIONS = sorted((ROOT / "src" / "sidepot" / "web" / "static").rglob("types.d.ts"))

# `Fields` names each field of the type T that the tree S has too, as "Hand.pot". A name starts at
# the nearest interface, so a field counts as sent wherever that interface was. `any` has them all.
_FIELDS = """
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? 1 : 0;
type Name<T> = { [N in keyof Named]: Same<T, Named[N]> extends 1 ? N : never }[keyof Named];
type Fields<T, S, At extends string> =
  T extends (infer Item)[] ? Fields<Item, S, At>
  : T extends object
    ? [Extract<string | number, keyof T>] extends [never]
      ? Own<T, S, [Name<T>] extends [never] ? At : Name<T>>
      : Fields<T[keyof T], S[keyof S], At>
  : never;
type Own<T, S, At extends string> = {
  [K in keyof T & keyof S & string]: `${At}.${K}` | Fields<T[K], S[K], `${At}.${K}`>;
}[keyof T & keyof S & string];
"""


def has_checker():
    return bool(shutil.which("node")) and TSC.is_file()


class Sent:
    """By declared type, the values that were sent. One is kept only if its shape has news."""

    def __init__(self):
        self.values, self._trees, self._seen = {}, {}, set()

    def add(self, type, value):
        known = len(self._seen)
        self._note(value, (type,), self._trees.setdefault(type, {}))
        if len(self._seen) > known:
            self.values.setdefault(type, []).append(value)
        return value

    def _note(self, value, path, tree):
        if isinstance(value, dict):
            shape = frozenset(value)
            for key, each in value.items():
                self._note(each, (*path, key), tree.setdefault(key, {}))
        elif isinstance(value, list):
            shape = min(len(value), 3)  # a pair may be declared as one
            for each in value:
                self._note(each, (*path, None), tree)
        elif isinstance(value, str) and re.fullmatch("[a-z_]+", value):
            shape = value  # a type may list the words that it allows
        else:
            shape = type(value)
        self._seen.add((path, shape))

    def disagreements(self, folder, declarations):
        """The checker's complaints about the text of the declarations, in both directions."""
        names = re.findall(r"^interface (\w+)", declarations, re.MULTILINE)
        declared = " | ".join(f'Fields<{type}, any, "">' for type in self.values)
        sent = " | ".join(
            f'Fields<{type}, {json.dumps(tree)}, "">' for type, tree in self._trees.items()
        )
        files = {
            "types.ts": declarations,
            # A literal that is given a type may have no field that the type lacks.
            "sent.ts": "\n".join(
                f"({json.dumps(value)}) satisfies {type};"
                for type, values in self.values.items()
                for value in values
            ),
            "never_sent.ts": f"""{_FIELDS}
                interface Named {{ {"; ".join(f"{name}: {name}" for name in names)} }}
                declare const unsent: Exclude<{declared}, {sent}>;
                unsent satisfies never;""",
        }
        options = {"strict": True, "noEmit": True, "noErrorTruncation": True}
        config = {"compilerOptions": options | {"lib": ["es2023"], "types": []}, "files": [*files]}
        for name, text in (files | {"tsconfig.json": json.dumps(config)}).items():
            (folder / name).write_text(text, "utf-8")
        command = ["node", TSC, "--pretty", "false"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        said = (done.stdout + done.stderr).splitlines()
        assert bool(said) == bool(done.returncode), said
        return list(dict.fromkeys(re.sub(r"\(\d+,\d+\): error TS\d+", "", line) for line in said))
