"""The daemon: the post on a schedule, and the DM's console."""

from urllib.parse import urlsplit

import click

from processor.cli import options
from processor.cli.shell import Shell
from processor.engine.messages import Refusal, say

HOST = "127.0.0.1"


@click.command()
@options.port
@click.option("--host", default=HOST, metavar="ADDRESS", help="To listen on. By default, loopback.")
@click.option("--url", default="", metavar="URL", help="Where other computers reach the console.")
@click.option(
    "--every",
    type=click.IntRange(1, 86400),
    default=60,
    metavar="SECONDS",
    help="Between ticks. By default, 60.",
)
@click.pass_obj
def serve(shell: Shell, port: int, host: str, url: str, every: int) -> None:
    """Run the console, and tick on a schedule. With no game yet, set one up."""
    from processor.mail.servers import is_loopback

    url = _origin_of(url) if url else ""
    if not is_loopback(host) and not url:
        raise Refusal("console.needs_url", host=host)
    if not is_loopback(host) and not url.startswith("https:"):
        shell.warn([say("console.no_tls")])
    run_console(shell, host, port, url, every)


def run_console(
    shell: Shell, host: str, port: int, url: str, every: int | None, login: str | None = None
) -> None:
    from processor.console import daemon
    from processor.console.premises import Premises

    premises = Premises(shell.folder, shell.clock)
    # A game that can't be opened is refused now, and not at each request.
    wording = premises.game.wording if premises.founded else shell.wording

    def ready(port: int) -> None:
        link = url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        link += premises.invite(login) if login or not premises.founded else "/"
        facts = {"founded": premises.founded, "folder": str(shell.folder.resolve())}
        shell.print(wording.say(say("console.ready", link=link, every=every, **facts)))

    daemon.serve(premises, host, port, url, every, ready)


def _origin_of(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Refusal("console.bad_url", url=url) from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise Refusal("console.bad_url", url=url)
    return f"{parts.scheme}://{parts.netloc}"


COMMANDS = [serve]
