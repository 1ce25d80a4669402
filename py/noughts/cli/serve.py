"""`noughts serve`: build the page and serve it on the loopback address."""

import argparse
import contextlib
import sys
import threading
import webbrowser

from noughts.cli.build import assemble_with_progress
from noughts.cli.options import add_json
from noughts.cli.output import print_json
from noughts.errors import SettingError
from noughts.site.server import SiteServer

EXAMPLES = """\
noughts serve
noughts serve --port 8080 --no-open"""

_USUAL_PORT = 8000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help=f"{_USUAL_PORT}, or a free one if that is taken"
    )
    parser.add_argument("--no-open", action="store_true", help="don't open a browser")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= (arguments.port or 0) <= 65535:
        raise SettingError(f"The port must be from 0 to 65535, not {arguments.port}.")
    with _listen(assemble_with_progress().files, arguments.port) as server:
        if arguments.json:
            print_json({"url": server.url})
        else:
            print(f"Noughts is at {server.url} (Ctrl-C stops it)")
        sys.stdout.flush()
        if not arguments.no_open:
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _listen(files: dict[str, bytes], port: int | None) -> SiteServer:
    try:
        return SiteServer(files, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return SiteServer(files, 0)
        raise SettingError(
            f"Port {port} can't be used: {error.strerror}. Choose another with --port."
        ) from error
