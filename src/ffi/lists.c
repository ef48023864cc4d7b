#include "lists.h"

#include <math.h>
#include <string.h>

SEXP ffi_check(SEXP value, const char *name, SEXPTYPE type, R_xlen_t length) {
  if ((SEXPTYPE)TYPEOF(value) != type ||
      (length >= 0 && Rf_xlength(value) != length)) {
    ffi_stop("The object is damaged: `%s` has the wrong type or length. "
             "Make it again from the data.",
             name);
  }
  return value;
}

SEXP ffi_element(SEXP list, const char *name) {
  ffi_check(list, name, VECSXP, -1);
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); i++) {
    if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
      return VECTOR_ELT(list, i);
    }
  }
  return R_NilValue;
}

SEXP ffi_field(SEXP list, const char *name, SEXPTYPE type, R_xlen_t length) {
  return ffi_check(ffi_element(list, name), name, type, length);
}

void ffi_require(bool sound, const char *name) {
  if (!sound) {
    ffi_stop("The object is damaged: `%s` holds an impossible value. "
             "Make it again from the data.",
             name);
  }
}

double ffi_number(SEXP list, const char *name) {
  SEXP value = ffi_element(list, name);
  ffi_require(Rf_xlength(value) == 1 && Rf_isNumeric(value), name);
  const double number = Rf_asReal(value);
  ffi_require(!ISNAN(number), name);
  return number;
}

size_t ffi_rows(SEXP list) {
  const int rows = INTEGER_RO(ffi_field(list, "rows", INTSXP, 1))[0];
  ffi_require(rows >= 0, "rows");
  return (size_t)rows;
}

int ffi_whole(SEXP list, const char *name, int least, int most) {
  const double number = ffi_number(list, name);
  ffi_require(number >= least && number <= most, name);
  return (int)number;
}

size_t ffi_size(SEXP list, const char *name, size_t least, size_t most) {
  const double number = ffi_number(list, name);
  ffi_require(number >= (double)least && number <= (double)most, name);
  return (size_t)number;
}

bool ffi_flag(SEXP list, const char *name) {
  return ffi_number(list, name) != 0;
}

const double *ffi_check_finite(SEXP value, const char *name, size_t length) {
  const double *values =
      REAL_RO(ffi_check(value, name, REALSXP, (R_xlen_t)length));
  bool sound = true;
  for (size_t i = 0; i < length; i++) {
    sound &= isfinite(values[i]) != 0;
  }
  ffi_require(sound, name);
  return values;
}

const double *ffi_finite(SEXP list, const char *name, size_t length) {
  return ffi_check_finite(ffi_element(list, name), name, length);
}

SEXP ffi_put(SEXP list, R_xlen_t index, SEXPTYPE type, size_t length) {
  return SET_VECTOR_ELT(list, index, Rf_allocVector(type, (R_xlen_t)length));
}

SEXP ffi_numbers(const double *values, size_t count) {
  SEXP numbers = Rf_allocVector(REALSXP, (R_xlen_t)count);
  for (size_t i = 0; i < count; i++) {
    REAL(numbers)[i] = values[i];
  }
  return numbers;
}
