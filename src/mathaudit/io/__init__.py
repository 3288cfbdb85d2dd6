"""Users' files, pins and downloads, Parquet and DuckDB, tables and expectations."""
