"""Snakemake's logger `ebrl`, which shows one progress bar in place of the messages about each job.

Snakemake finds a plugin by the name of its package, and imports it for any workflow. So this one stands apart from
`ebrl`, and imports nothing from it.
"""

import sys
from logging import INFO, LogRecord

from snakemake.logging import ColorizingTextHandler, DefaultFilter, DefaultFormatter, is_quiet_about
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

from snakemake_logger_plugin_ebrl.display import Display
from snakemake_logger_plugin_ebrl.tally import Tally

ROUTINE_EVENTS = {LogEvent.JOB_INFO, LogEvent.JOB_STARTED, LogEvent.JOB_FINISHED, LogEvent.PROGRESS}
ROUTINE_TEXTS = ("Select jobs to execute",)


class LogHandler(LogHandlerBase):
    """Prints as Snakemake does, until a record announces the jobs' `work`. A dry run never announces any."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        asked = self.common_settings
        self.usual = ColorizingTextHandler(
            asked.nocolor,
            sys.stdout if asked.stdout else sys.stderr,
            DefaultFormatter(asked.quiet, asked.show_failed_logs),
            DefaultFilter(asked.quiet, asked.debug_dag, asked.verbose, asked.dryrun, asked.printshellcmds),
        )
        self.shows_bar = not is_quiet_about(asked.quiet or (), "progress")
        self.shows_jobs = asked.printshellcmds or asked.verbose
        self.display: Display | None = None

    def emit(self, record: LogRecord) -> None:
        if hasattr(record, "work"):
            if self.shows_bar:
                self.display = Display(Tally(record.work), self.usual.stream)
        elif self.display is None:
            self.usual.handle(record)
        else:
            _count(record, self.display.tally)
            if self.shows_jobs or not _is_routine(record):
                with tqdm.external_write_mode(self.usual.stream):
                    self.usual.handle(record)

    def close(self) -> None:
        if self.display:
            self.display.close()
            self.display = None
        super().close()


def _count(record: LogRecord, tally: Tally) -> None:
    fields = vars(record)
    match fields.get("event"):
        case LogEvent.JOB_INFO:
            name = " ".join([fields["rule_name"], *fields["wildcards"].values()])
            tally.start(fields["jobid"], name, fields["threads"], record.created)
        case LogEvent.JOB_FINISHED:
            tally.finish(fields["job_id"], record.created)
        case LogEvent.JOB_ERROR:
            tally.fail(fields["jobid"])


def _is_routine(record: LogRecord) -> bool:
    is_about_a_job = getattr(record, "event", None) in ROUTINE_EVENTS or record.getMessage().startswith(ROUTINE_TEXTS)
    return is_about_a_job and record.levelno <= INFO
