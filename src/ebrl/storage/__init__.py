"""Files: writing them safely, the archive format, and digests of code."""
