"""The error by which a report job learns that a run of some experiments has left something out."""


class NotRun(KeyError):
    """The configuration leaves this experiment or algorithm out."""
