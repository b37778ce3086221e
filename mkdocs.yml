site_name: sklnc
site_description: Leak-free prediction of lncRNA-disease links
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  anchors: warn
nav:
  - First run: index.md
  - "Tutorial: from RNA-seq to the bench": tutorial.md
  - The whole genome: genome.md
  - The literature: literature.md
  - Your own data: your-data.md
  - Names: names.md
  - The shortlist: shortlist.md
  - Your own genes: among.md
  - Tables of results: result-tables.md
  - Explaining a pair: explain.md
  - Pipelines and grid search: pipelines.md
  - Matrices in and out: matrices.md
  - Splits and figures: evaluation.md
  - Your own torch model: torch.md
  - The leak: leak.md
  - Methods: methods.md
  - Results:
      - All models: results/comparison.md
      - With equal tuning: results/tuning.md
      - GraphBoost: results/graphboost.md
      - The whole genome: results/genome.md
      - Mining titles: results/titles.md
      - LDA-VGHB: results/vghb.md
      - VADLP: results/vadlp.md
      - Speed and scale: results/speed.md
  - Limits: limits.md
  - API: api.md
  - Architecture: architecture.md
  - Development: development.md
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            # numpydoc lets several parameters share an entry.
            docstring_options: { warnings: false }
            extensions: [scripts/griffe_fill_doc.py]
            heading_level: 2
            merge_init_into_class: true
            show_root_heading: true
            show_source: false
