#!/usr/bin/env python3
"""Fails if a Markdown page in FOLDER links to a file or a heading that FOLDER lacks."""

import re
import sys
from pathlib import Path


def prose(page: Path) -> str:
    """A page without its blocks of code, where a comment would look like a heading."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_alive(link: str, page: Path, folder: Path) -> bool:
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    is_there = target.is_relative_to(folder) and target.exists()
    return is_there and (not anchor or anchor in anchors(target))


def main(folder: Path) -> None:
    dead = [
        f"{page.relative_to(folder)} has a dead link: {link}"
        for page in sorted(folder.rglob("*.md"))
        for link in re.findall(r"\]\(([^)\s]+)\)", prose(page))
        if "://" not in link and not is_alive(link, page, folder)
    ]
    if dead:
        sys.exit("\n".join(dead))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: scripts/check_links.py FOLDER")
    main(Path(sys.argv[1]).resolve(strict=True))
