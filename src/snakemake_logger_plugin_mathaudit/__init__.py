"""Snakemake finds a logger plugin by this package's name: `snakemake --logger mathaudit`."""

from mathaudit.workflow.launch import BriefLog as LogHandler

__all__ = ["LogHandler"]
