#!/usr/bin/env python3
"""Writes into FOLDER the licences of the crates and the standard library in TARGET's program."""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(?i)((un)?licen[cs]e|copying|copyright|notice)(?!.*\.rs$)")
RULE = "=" * 79
PREFACE = """\
The tictactoe program includes the Rust crates that are named below. Each text
belongs to the crates that are listed above it.

Through libsqlite3-sys it also includes SQLite, which is in the public domain.
"""


@dataclass
class Crate:
    name: str
    licence: str
    folder: Path


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=PROJECT, encoding="utf-8")


def linked_crates(target: str) -> list[Crate]:
    # The metadata also has the crates that only build or test the program, so the tree chooses.
    tree = output_of(
        *"cargo tree --locked --edges normal,no-proc-macro --prefix none --target".split(), target
    )
    _project, *dependencies = tree.splitlines()
    linked = {" ".join(line.split()[:2]) for line in dependencies}
    metadata = output_of(
        *"cargo metadata --locked --format-version 1 --filter-platform".split(), target
    )
    packages = {f"{p['name']} v{p['version']}": p for p in json.loads(metadata)["packages"]}
    return [
        Crate(name, packages[name]["license"] or "", Path(packages[name]["manifest_path"]).parent)
        for name in sorted(linked)
    ]


def licence_files(crate: Crate, rust_docs: Path) -> list[Path]:
    """A crate's own files, which may lie deep in it, beside code that it has borrowed."""
    paths = sorted(crate.folder.rglob("*"))
    if files := [path for path in paths if LICENCE_FILE.match(path.name) and path.is_file()]:
        return files
    # This licence's text names no owner, so any copy of it will do.
    if crate.licence in ("Apache-2.0", "MIT/Apache-2.0", "MIT OR Apache-2.0"):
        return [rust_docs / "licenses/Apache-2.0.txt"]
    sys.exit(f"{crate.name} comes with no text of its licence, {crate.licence!r}.")


def notices(crates: list[Crate], rust_docs: Path) -> str:
    """Gives each text once, under all the crates that have it."""
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for crate in crates:
        for file in licence_files(crate, rust_docs):
            text = file.read_text(encoding="utf-8").strip("\n")
            owners[text].append(f"{crate.name} ({crate.licence})")
    sections = ["\n".join([RULE, *names, RULE, "", text, ""]) for text, names in owners.items()]
    return "\n".join([PREFACE, *sections])


def main(target: str, folder: Path) -> None:
    rust_docs = Path(output_of("rustc", "--print", "sysroot").strip()) / "share/doc/rust"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "crates.txt").write_text(notices(linked_crates(target), rust_docs), encoding="utf-8")
    shutil.copyfile(rust_docs / "COPYRIGHT-library.html", folder / "rust-standard-library.html")
    # That page names this licence, for the library's tables of characters, but lacks its text.
    shutil.copyfile(rust_docs / "licenses/Unicode-3.0.txt", folder / "rust-unicode-data.txt")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: scripts/notices.py TARGET FOLDER")
    main(sys.argv[1], Path(sys.argv[2]))
