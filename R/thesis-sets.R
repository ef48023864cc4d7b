# The layout of the UCI files that thesis_data() reads. A set has `files` (the
# rows in each, named by path), a `separator`, and `columns` in the files'
# order. A column is "number", or a factor's codes, named by level where
# the two differ. The class of interest is the second level, and so positive.

thesis_sets <- function() {
  list(
    chess = uci_set(
      c("chess/king-rook-vs-king-pawn/kr-vs-kp.data" = 3196), chess_columns()
    ),
    german = uci_set(
      c("statlog/german/german.data-numeric" = 1000),
      columns_of("number", german_inputs),
      list(class = c(good = 1, bad = 2)),
      separator = ""
    ),
    heart = uci_set(
      c("statlog/heart/heart.dat" = 270), heart_columns,
      separator = ""
    ),
    spect = uci_set(
      c("spect/SPECT.train" = 80, "spect/SPECT.test" = 187),
      list(class = c(normal = 0, abnormal = 1)),
      columns_of("number", paste0("F", 1:22))
    ),
    voting = uci_set(
      c("voting-records/house-votes-84.data" = 435),
      list(class = c("democrat", "republican")),
      columns_of(c("n", "y"), voting_inputs)
    ),
    wisc1 = uci_set(
      c("breast-cancer-wisconsin/breast-cancer-wisconsin.data" = 699),
      list(id = "number"),
      columns_of("number", biopsy_inputs),
      list(class = c(benign = 2, malignant = 4))
    ),
    wisc2 = uci_set(
      c("breast-cancer-wisconsin/wpbc.data" = 198),
      list(id = "number", class = c(nonrecur = "N", recur = "R")),
      list(time = "number"),
      columns_of("number", c(nucleus_inputs, "tumor_size", "lymph_node_status"))
    ),
    wisc3 = uci_set(
      c("breast-cancer-wisconsin/wdbc.data" = 569),
      list(id = "number", class = c(benign = "B", malignant = "M")),
      columns_of("number", nucleus_inputs)
    )
  )
}

uci_set <- function(files, ..., separator = ",") {
  list(files = files, columns = c(...), separator = separator)
}

columns_of <- function(type, names) {
  rlang::rep_named(names, list(type))
}

chess_columns <- function() {
  columns <- columns_of(c("f", "t"), c(
    "bkblk", "bknwy", "bkon8", "bkona", "bkspr", "bkxbq", "bkxcr", "bkxwp",
    "blxwp", "bxqsq", "cntxt", "dsopp", "dwipd", "hdchk", "katri", "mulch",
    "qxmsq", "r2ar8", "reskd", "reskr", "rimmx", "rkxwp", "rxmsq", "simpl",
    "skach", "skewr", "skrxp", "spcop", "stlmt", "thrsk", "wkcti", "wkna8",
    "wknck", "wkovl", "wkpos", "wtoeg"
  ))
  utils::modifyList(columns, list(
    dwipd = c("g", "l"), katri = c("b", "n", "w"), wtoeg = c("n", "t"),
    class = c("nowin", "won")
  ))
}

german_inputs <- c(
  "checking_status", "duration_months", "credit_history",
  "credit_amount_100dm", "savings", "employment_since", "personal_status_sex",
  "residence_since", "property", "age", "other_installment_plans",
  "existing_credits", "n_dependents", "telephone", "foreign_worker",
  "purpose_new_car", "purpose_used_car", "debtors_none", "debtors_coapplicant",
  "housing_rent", "housing_own", "job_unskilled_nonresident",
  "job_unskilled_resident", "job_skilled"
)

heart_columns <- list(
  age = "number", sex = "number", chest_pain_type = 1:4, resting_bp = "number",
  cholesterol = "number", fasting_blood_sugar = "number", resting_ecg = 0:2,
  max_heart_rate = "number", exercise_angina = "number", oldpeak = "number",
  st_slope = "number", n_major_vessels = "number", thal = c(3, 6, 7),
  class = c(absent = 1, present = 2)
)

voting_inputs <- c(
  "handicapped_infants", "water_project_cost_sharing",
  "adoption_of_the_budget_resolution", "physician_fee_freeze",
  "el_salvador_aid", "religious_groups_in_schools", "anti_satellite_test_ban",
  "aid_to_nicaraguan_contras", "mx_missile", "immigration",
  "synfuels_corporation_cutback", "education_spending",
  "superfund_right_to_sue", "crime", "duty_free_exports",
  "export_administration_act_south_africa"
)

biopsy_inputs <- c(
  "clump_thickness", "cell_size_uniformity", "cell_shape_uniformity",
  "marginal_adhesion", "epithelial_cell_size", "bare_nuclei",
  "bland_chromatin", "normal_nucleoli", "mitoses"
)

nucleus_inputs <- c(outer(
  c(
    "radius", "texture", "perimeter", "area", "smoothness", "compactness",
    "concavity", "concave_points", "symmetry", "fractal_dimension"
  ),
  c("mean", "se", "worst"), paste,
  sep = "_"
))
