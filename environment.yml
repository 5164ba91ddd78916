name: ebrl
channels:
  - conda-forge
dependencies:
  - python=3.11
  - c-compiler
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable .
