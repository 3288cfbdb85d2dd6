"""Snakemake's own command line, started sooner."""

from mathaudit.pipeline.garbage import collect_seldom

if __name__ == "__main__":
    collect_seldom()
    from snakemake.cli import main

    main()
