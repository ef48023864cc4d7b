# docs/ holds the contributors' pages.
destination: build/site

template:
  bootstrap: 5

reference:
- title: Overview
  contents:
  - boolspec-package
- title: Find the best rules
  contents:
  - find_correlated
  - find_subgroups
  - basis_search
  - search_control
  - search_trace
  - parity
  - n_true
  - ramp
- title: Find interactions, in tables and genotypes
  contents:
  - find_interacting
  - basis_interactions
  - read_genotypes
  - packed_genotypes
- title: Turn columns into conditions
  contents:
  - bool_encoding
  - bool_encoder
- title: Learn a model from data
  desc: Try `learn_sparse()` first.
  contents:
  - learn_sparse
  - learn_largest
  - learn_boosted
  - learn_low_degree
- title: Use, explain and validate a model
  contents:
  - basis_model
  - refit
  - column_importance
  - rule_conditions
  - plots
  - cross_validate
  - basis_validation
  - compare_validations
  - confirm_rules
  - column_stability
- title: Ship a model
  contents:
  - as_scorecard
  - as_sql
- title: Boolean functions and their spectra
  contents:
  - bool_function
  - bool_tree
  - fourier_spectrum
  - spectrum_methods
  - influences
  - spectral_norm
  - bool_properties
  - threshold_circuit
  - walsh
  - mobius
- title: Learn a function from queries
  contents:
  - learn_km
  - learn_sieve
- title: Explain any model
  contents:
  - shapley_values
  - bool_mask
  - learn_surrogate
- title: Other packages
  contents:
  - basis_rules
  - step_basis_rules
  - caret_basis_rules
  - reexports
- title: Data
  contents:
  - thesis_data

articles:
- title: Articles
  navbar: ~
  contents:
  - boolspec
  - production
  - interactions
  - large-data
  - spectra
  - thesis
