"""Parquet files with declared schemas, and SQL over them."""
