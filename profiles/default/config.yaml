scheduler: greedy
show-failed-logs: true
# The workflow has a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
# With checksums, a deleted results/ would leave the committed figures looking current.
max-checksum-file-size: 0
