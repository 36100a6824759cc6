"""make24 serve"""

from contextlib import suppress

import click

BACKLOG = 2048  # connections, since a class may arrive at once


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=2424, show_default=True)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a class join from theirs."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(*, port: int, host: str, no_browser: bool) -> None:
    """Play, solve, study and print worksheets in a browser.

    \b
    Examples:
      make24 serve
      make24 serve --host 0.0.0.0 --port 8000 --no-browser
    """
    import errno
    import socket
    import threading
    import webbrowser

    import uvicorn

    from make24.cli.console import say
    from make24.messages import text
    from make24.model.errors import BadInput
    from make24.web.app import create_app

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise BadInput("terminal.port_in_use", port=port) from None
        raise BadInput("terminal.cannot_listen", host=host, port=port, cause=str(error)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    server = uvicorn.Server(
        uvicorn.Config(create_app(), log_level="warning", timeout_graceful_shutdown=1)
    )
    say(text("terminal.serving", address=address))
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
