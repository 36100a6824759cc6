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

    from make24.cli.console import say
    from make24.messages import text
    from make24.model.errors import BadInput
    from make24.web.addresses import in_link, reachable
    from make24.web.app import Server

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise BadInput("terminal.port_in_use", port=port) from None
        raise BadInput("terminal.cannot_listen", host=host, port=port, cause=str(error)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    is_everywhere = bound in ("0.0.0.0", "::")
    address = f"http://{'localhost' if is_everywhere else in_link(host)}:{port}/"
    server = Server(bound)
    say(text("terminal.serving", address=address))
    if is_everywhere:
        others = [f"http://{name}:{port}/" for name in reachable(bound)]
        say(
            text("terminal.others_open", addresses=others)
            if others
            else text("terminal.no_network")
        )
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
