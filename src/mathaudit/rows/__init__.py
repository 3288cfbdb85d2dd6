"""Reading users' tables and printing rows: the one place where either is done."""
