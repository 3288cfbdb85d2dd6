"""Plots. Each is a pure function from the rows of a table to an Altair chart."""
