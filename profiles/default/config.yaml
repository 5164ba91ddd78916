scheduler: greedy
show-failed-logs: true
# One progress bar in place of the messages about each job, which `-p` brings back.
logger: ebrl
# The workflow has a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
# With checksums, a deleted results/ would leave the committed figures looking current.
max-checksum-file-size: 0
