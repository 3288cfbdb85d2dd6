cores: all
# Receipts decide what is finished, so a job that was interrupted is simply run again.
rerun-incomplete: true
# The default scheduler starts a solver for each decision, which costs more than these jobs do.
scheduler: greedy
quiet: [rules, host]
