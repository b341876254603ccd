site_name: Fitbook
site_description: A first course in machine learning with scikit-learn, in which every number is checked by running the code.
# For the sitemap, the 404 page and the links in notebooks. The publishing workflow sets it.
site_url: !ENV FITBOOK_SITE_URL
copyright: Fitbook is free to use and share under the MIT licence.

theme:
  name: material
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - navigation.footer
    - navigation.indexes
    - navigation.instant
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra:
  generator: false
extra_css:
  - assets/brand.css
  - assets/home.css

plugins:
  - search:
      # Punctuation parts words too, or "(MAE)" and "np.std(" would not be found.
      separator: '(?:&[a-z]+;|[\s\-.,:;!?=()\[\]{}"“”/])+'
  - fitbook:
      glossary: reference/glossary.md
      errors: set-up.md

markdown_extensions:
  - toc: { permalink: true, toc_depth: 2 }

nav:
  - Home: index.md
  - Set-up: set-up.md
  - 1. A first model:
      - first-model/index.md
      - first-model/prediction-problems.md
      - first-model/baselines.md
      - first-model/decision-trees.md
      - first-model/depth-and-boundaries.md
      - first-model/wrap-up.md
  - 2. Models by hand:
      - by-hand/index.md
      - by-hand/features-and-labels.md
      - by-hand/a-line-by-hand.md
      - by-hand/a-curve-by-hand.md
      - by-hand/logistic-regression.md
      - by-hand/neighbours-and-naive-bayes.md
      - by-hand/wrap-up.md
  - 3. Fit, scale, test:
      - fit-scale-test/index.md
      - fit-scale-test/polynomial-regression.md
      - fit-scale-test/multiple-regression.md
      - fit-scale-test/scaling.md
      - fit-scale-test/train-and-test.md
      - fit-scale-test/reading-a-tree.md
      - fit-scale-test/guided-exercises.md
      - fit-scale-test/market-project.md
      - fit-scale-test/common-mistakes.md
      - fit-scale-test/wrap-up.md
  - 4. Regression in depth:
      - regression/index.md
      - regression/look-at-the-data.md
      - regression/linear-regression.md
      - regression/metrics.md
      - regression/assumptions.md
      - regression/polynomial-features.md
      - regression/regularisation.md
      - regression/save-and-load.md
      - regression/exercises.md
      - regression/wrap-up.md
  - 5. Practice class:
      - practice/index.md
      - practice/on-paper.md
      - practice/in-code.md
      - practice/homework.md
      - practice/wrap-up.md
  - 6. Trust your model:
      - trust/index.md
      - trust/cross-validation.md
      - trust/pipelines-and-leakage.md
      - trust/categories-and-missing-values.md
      - trust/beyond-accuracy.md
      - trust/forests-and-boosting.md
      - trust/groups-without-labels.md
      - trust/capstone.md
      - trust/wrap-up.md
  - Reference:
      - reference/glossary.md
      - reference/cheat-sheet.md
      - reference/data-sets.md
      - reference/corrections.md
      - reference/credits.md
  - Contributing:
      - contributing/index.md
      - contributing/syntax.md
      - contributing/checks.md
      - contributing/architecture.md
      - contributing/browser.md
      - contributing/publishing.md
      - contributing/performance.md
