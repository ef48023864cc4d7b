# The shape of each class that users save. saved-fields.R explains the notation,
# and what the fields mean is told where each class is made. R loads files in
# the order of their names, so each shape comes after its parts.
saved_shapes <- list(
  packed_genotypes = genotypes_shape, bool_encoder = encoder_shape,
  basis_search = search_shape, basis_subgroups = subgroups_shape,
  basis_interactions = interactions_shape, basis_model = model_shape,
  basis_scorecard = scorecard_shape, basis_stability = stability_shape,
  basis_validation = validation_shape, fourier_spectrum = spectrum_shape,
  bool_function = function_shape
)
