"""The names inside an audit's results folder."""

RAW = "raw"
DATA = "data"
TABLES = "tables"
RECEIPTS = "receipts"
LOGS = "logs"
REPORT = "report.md"
