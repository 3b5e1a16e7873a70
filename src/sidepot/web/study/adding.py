"""Adding a dropped file or a pasted hand. It is read in another process."""

from contextlib import closing
from pathlib import Path

from sidepot.history.files.parts import parts_in
from sidepot.locales import languages
from sidepot.study.index.importing import import_parts
from sidepot.study.index.store import Index
from sidepot.web.common.responses import Json


def add_file(index_path: Path, file: Path) -> Json:
    with closing(Index(index_path)) as index:
        imported = import_parts(index, parts_in([file]), workers=1)
    counts = "added", "updated", "repeated", "skipped", "faulty", "last"
    return {name: getattr(imported, name) for name in counts} | {
        "problems": [
            {
                "member": audit.file.removeprefix(str(file)),
                "line": audit.problem.line,
                "id": audit.id,
                "text": {lang: audit.problem.message_in(lang) for lang in languages()},
            }
            for audit in imported.problems
            if audit.problem
        ]
    }
