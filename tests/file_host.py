"""A plain file host on loopback. It compresses nothing, and knows no type for a binary file."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.is_down:  # or else the connection just closes
            self.server.asked.append(self.path)
            super().do_GET()

    def end_headers(self):
        self.send_header("cache-control", "no-store")  # so no browser's cache hides a fault
        super().end_headers()

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.asked, self.is_down = [], False
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, *_):
        pass  # a browser that left in the middle of a file

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)
