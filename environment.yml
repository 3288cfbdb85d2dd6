# conda-forge has no Snakemake and only an old Great Expectations, so pip installs the locked libraries.
name: mathaudit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint requirements.lock
      - --editable .[test]
