cores: all
# Receipts decide what is finished, so a job that was interrupted is simply run again.
rerun-incomplete: true
rerun-triggers: mtime
# The build takes a lock of its own, which a kill -9 does not leave behind.
nolock: true
# The default scheduler starts a solver for each decision, which costs more than these jobs do.
scheduler: greedy
quiet: [host]
