"""A real `make24 serve` on loopback, which a test can kill and start again."""

import os
import re
import signal
import subprocess
import sys


class Serving:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        assert "Traceback" not in self.stop(signal.SIGTERM)

    def start(self):
        command = [sys.executable, "-m", "make24", "serve", f"--port={self.port}", "--no-browser"]
        settings = os.environ | {"MAKE24_DATA": str(self.folder)}
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=settings)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stderr.readline())[1])
        self.address = f"http://127.0.0.1:{self.port}/"

    def stop(self, how):
        """What it has printed since it started."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(how)
        return self.process.communicate(timeout=60)[1]
