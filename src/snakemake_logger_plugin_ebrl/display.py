"""Shows a tally as a bar in a terminal, and as a line now and then in a file."""

import threading
import time
from typing import TextIO

from tqdm import tqdm

from snakemake_logger_plugin_ebrl.tally import Tally

BAR_SECONDS, LINE_SECONDS = 0.5, 30.0  # between two updates
BAR = "{percentage:3.0f}%|{bar:20}| {elapsed} so far, {remaining} left{postfix}"
LINE = "{percentage:.0f}% of the work done, {elapsed} so far, {remaining} left{postfix}"


class Display:
    """It has a thread of its own, because Snakemake says nothing while long jobs run."""

    def __init__(self, tally: Tally, stream: TextIO) -> None:
        self.tally = tally
        self.stream = stream
        self.started = time.time()
        self.bar = None
        if stream.isatty():
            self.bar = tqdm(total=1, file=stream, bar_format=BAR, dynamic_ncols=True, smoothing=0)
        self.closing = threading.Event()
        self.thread = threading.Thread(target=self._keep_showing, daemon=True)
        self.thread.start()

    def close(self) -> None:
        self.closing.set()
        self.thread.join()
        self._show()
        if self.bar is not None:
            self.bar.close()

    def _keep_showing(self) -> None:
        while not self.closing.wait(LINE_SECONDS if self.bar is None else BAR_SECONDS):
            self._show()

    def _show(self) -> None:
        now = time.time()
        share, summary = self.tally.share(now), self.tally.summary()
        if self.bar is None:
            line = tqdm.format_meter(share, 1, now - self.started, bar_format=LINE, postfix=summary)
            tqdm.write(line, self.stream)
            self.stream.flush()
        else:
            self.bar.n = share
            self.bar.set_postfix_str(summary)
