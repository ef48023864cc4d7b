#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include "base/machine.h"
#include "ffi/ffi.h"

SEXP ffi_boolean_formula(SEXP request);
SEXP ffi_boolean_grid(SEXP request);
SEXP ffi_boolean_largest_norm(SEXP request);
SEXP ffi_boolean_pack(SEXP values);
SEXP ffi_boolean_rows(SEXP request);
SEXP ffi_boolean_run(SEXP request);
SEXP ffi_boolean_signs(SEXP request);
SEXP ffi_boolean_unpack(SEXP request);
SEXP ffi_boost(SEXP request);
SEXP ffi_concordance(SEXP request);
SEXP ffi_descent(SEXP request);
SEXP ffi_decimals(SEXP request);
SEXP ffi_expected_rows(SEXP request);
SEXP ffi_fit_bits(SEXP request);
SEXP ffi_fit_grid(SEXP request);
SEXP ffi_fit_student(SEXP request);
SEXP ffi_fit_teacher(SEXP request);
SEXP ffi_fit_terms(SEXP request);
SEXP ffi_interact_clump(SEXP request);
SEXP ffi_interact_scan(SEXP request);
SEXP ffi_interact_test(SEXP request);
SEXP ffi_maxima(SEXP request);
SEXP ffi_pack_conditions(SEXP request);
SEXP ffi_plain_types(SEXP list, SEXP rows);
SEXP ffi_query_coset(SEXP request);
SEXP ffi_query_decode(SEXP request);
SEXP ffi_query_draw(SEXP request);
SEXP ffi_query_refit(SEXP request);
SEXP ffi_query_splice(SEXP request);
SEXP ffi_query_weigh(SEXP request);
SEXP ffi_read_bed(SEXP request);
SEXP ffi_row_patterns(SEXP request);
SEXP ffi_rules_bits(SEXP request);
SEXP ffi_rules_matrix(SEXP request);
SEXP ffi_rules_sum(SEXP request);
SEXP ffi_rules_values(SEXP request);
SEXP ffi_value_gaps(SEXP request);
SEXP ffi_scan_columns(SEXP request);
SEXP ffi_search(SEXP request);
SEXP ffi_snp_calls(SEXP snps);
SEXP ffi_variant_calls(SEXP view);
SEXP ffi_variant_counts(SEXP view);
SEXP ffi_variant_totals(SEXP view);
SEXP ffi_term_totals(SEXP request);
SEXP ffi_spectrum_expand(SEXP request);
SEXP ffi_spectrum_recursive(SEXP request);
SEXP ffi_spectrum_scan(SEXP request);
SEXP ffi_walsh(SEXP request);
SEXP ffi_walsh_product(SEXP request);

// The cast through void (*)(void) tells the compiler that it is meant.
#define ENTRY(name, arguments)                                                 \
  { #name, (DL_FUNC)(void (*)(void))(name), arguments }

static const R_CallMethodDef entries[] = {
    ENTRY(ffi_boolean_formula, 1),
    ENTRY(ffi_boolean_grid, 1),
    ENTRY(ffi_boolean_largest_norm, 1),
    ENTRY(ffi_boolean_pack, 1),
    ENTRY(ffi_boolean_rows, 1),
    ENTRY(ffi_boolean_run, 1),
    ENTRY(ffi_boolean_signs, 1),
    ENTRY(ffi_boolean_unpack, 1),
    ENTRY(ffi_boost, 1),
    ENTRY(ffi_concordance, 1),
    ENTRY(ffi_descent, 1),
    ENTRY(ffi_decimals, 1),
    ENTRY(ffi_expected_rows, 1),
    ENTRY(ffi_fit_bits, 1),
    ENTRY(ffi_fit_grid, 1),
    ENTRY(ffi_fit_student, 1),
    ENTRY(ffi_fit_teacher, 1),
    ENTRY(ffi_fit_terms, 1),
    ENTRY(ffi_interact_clump, 1),
    ENTRY(ffi_interact_scan, 1),
    ENTRY(ffi_interact_test, 1),
    ENTRY(ffi_maxima, 1),
    ENTRY(ffi_pack_conditions, 1),
    ENTRY(ffi_plain_types, 2),
    ENTRY(ffi_query_coset, 1),
    ENTRY(ffi_query_decode, 1),
    ENTRY(ffi_query_draw, 1),
    ENTRY(ffi_query_refit, 1),
    ENTRY(ffi_query_splice, 1),
    ENTRY(ffi_query_weigh, 1),
    ENTRY(ffi_read_bed, 1),
    ENTRY(ffi_row_patterns, 1),
    ENTRY(ffi_rules_bits, 1),
    ENTRY(ffi_rules_matrix, 1),
    ENTRY(ffi_rules_sum, 1),
    ENTRY(ffi_rules_values, 1),
    ENTRY(ffi_value_gaps, 1),
    ENTRY(ffi_scan_columns, 1),
    ENTRY(ffi_search, 1),
    ENTRY(ffi_snp_calls, 1),
    ENTRY(ffi_variant_calls, 1),
    ENTRY(ffi_variant_counts, 1),
    ENTRY(ffi_variant_totals, 1),
    ENTRY(ffi_term_totals, 1),
    ENTRY(ffi_spectrum_expand, 1),
    ENTRY(ffi_spectrum_recursive, 1),
    ENTRY(ffi_spectrum_scan, 1),
    ENTRY(ffi_walsh, 1),
    ENTRY(ffi_walsh_product, 1),
    {NULL, NULL, 0}, // ends the table
};

attribute_visible void R_init_boolspec(DllInfo *library) {
  machine_init();
  R_registerRoutines(library, NULL, entries, NULL, NULL);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
}
