site_name: korcoref
site_description: Korean coreference resolution
site_dir: build/manual
use_directory_urls: false # So that the pages also open from a folder, with no server.
theme:
  name: readthedocs
  highlightjs: false # It would come from the network.
hooks:
  - scripts/manual_hooks.py
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_labels: false
            show_attribute_values: false
            members_order: source
            filters: ["!^_"]
            show_if_no_docstring: true
            show_signature_annotations: true
            inherited_members: true
            docstring_section_style: list
markdown_extensions:
  - toc:
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode
validation:
  omitted_files: warn
  absolute_links: warn
  anchors: warn
not_in_nav: /source/
nav:
  - index.md
  - Use:
      - install.md
      - predicting.md
      - formats.md
      - rewriting.md
      - retrieval.md
      - tables.md
      - server.md
      - chat.md
      - adapting.md
      - label-studio.md
  - Train and compare:
      - own-system.md
      - own-corpus.md
      - corpora.md
      - training.md
      - comparison.md
      - scoring.md
      - error-browser.md
      - language-models.md
      - encoders.md
      - gpu.md
  - Look up:
      - systems.md
      - sieve.md
      - results.md
      - speed.md
      - configuration.md
      - api.md
      - interface.md
      - references.md
      - development.md
