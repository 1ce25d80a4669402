"""`noughts build`: write the static site into a folder."""

import argparse
import sys

from noughts.cli.options import add_json, folder
from noughts.cli.output import print_json, terminal_budget
from noughts.site.assemble import Site, assemble
from noughts.site.folder import write_site

EXAMPLES = """\
noughts build _site
noughts build ~/public_html/noughts"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=folder, metavar="DIR", help="other files in it are left alone"
    )
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    site = assemble_with_progress()
    write_site(site.files, arguments.folder)
    size = sum(map(len, site.files.values()))
    if arguments.json:
        record = {"folder": str(arguments.folder), "files": len(site.files), "bytes": size}
        print_json(record | {"precompiled": not site.skipped})
    else:
        print(f"Built {len(site.files)} files ({size / 1e6:.1f} MB) in {arguments.folder}")
    return 0


def assemble_with_progress() -> Site:
    with terminal_budget() as budget:
        site = assemble(budget)
    if site.skipped:
        print(site.skipped, file=sys.stderr)
    return site
