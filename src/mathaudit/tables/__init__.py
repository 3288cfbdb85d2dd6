"""Tables: declared as SQL, and rendered alike by commands and by the workflow."""
