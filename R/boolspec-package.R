#' @description
#' Explains an outcome by rules that a person can read: short models, exact
#' searches for the best rules, subgroups and interactions. It also analyses
#' Boolean functions, and explains the predictions of other models. Start with
#' `vignette("boolspec")`.
#'
#' # Models
#'
#' | To | Use |
#' |---|---|
#' | predict with a few rules | [learn_sparse()], [ramp()] |
#' | read a model | [basis_model], [plots] |
#' | see which columns matter | [column_importance()] |
#' | explain one prediction | [explain_rows()] |
#' | test and compare learners | [cross_validate()], [compare_validations()] |
#' | get intervals from new rows | [confirm_rules()] |
#' | see what other rows would change | [column_stability()] |
#' | score on paper, or in a database | [as_scorecard()], [as_sql()] |
#' | export rules as a table | [rule_conditions()] |
#' | work in tidymodels | [basis_rules()], [step_basis_rules()] |
#' | work in caret | [caret_basis_rules()] |
#' | fit many small effects | [learn_low_degree()] |
#' | use Drake's learners | [learn_largest()], [learn_boosted()] |
#' | read Drake's data sets | [thesis_data()] |
#'
#' # Searches
#'
#' | To | Use |
#' |---|---|
#' | find the best single rules | [find_correlated()] |
#' | find separate groups at high risk | [find_subgroups()] |
#' | find what acts beyond main effects | [find_interacting()] |
#' | read PLINK's genotypes | [read_genotypes()] |
#' | choose or see the thresholds | [bool_encoding()], [bool_encoder()] |
#' | evaluate a printed rule | [parity()], [n_true()] |
#' | set limits or threads | [search_control()] |
#' | follow a search step by step | [search_trace()] |
#'
#' # Boolean functions and black boxes
#'
#' | To | Use |
#' |---|---|
#' | define a Boolean function | [bool_function()], [bool_tree()] |
#' | split it into interactions | [fourier_spectrum()] |
#' | see how its inputs matter | [influences()], [noise_stability()] |
#' | share its value among its inputs | [shapley_values()] |
#' | explain a prediction of any model | [bool_mask()], [learn_surrogate()] |
#' | find or bound its norm | [spectral_norm()], [tree_weight()] |
#' | learn it from queries | [learn_km()], [learn_sieve()] |
#' | get its degree or nonlinearity | [bool_properties()] |
#' | make it a two-layer network | [threshold_circuit()] |
#' | take a Walsh or Moebius transform | [walsh()], [mobius()] |
#'
#' # Limits
#'
#' * A search is exact for the conditions that the encoding makes: by default a
#'   few thresholds for each number, not every possible one. At the default
#'   order of 3, its time grows with the cube of the conditions.
#' * A search that meets a limit of [search_control()] gives the best so far,
#'   with a warning of class `boolspec_inexact`. The data must fit in memory.
#' * The best of millions of rules scores well by chance alone. Use
#'   `permutations`, or check it on new data.
#' * [find_interacting()] needs independent rows of equal weight. With
#'   covariates it refits only its best sets, and so is not exact.
#' * A model's searches are exact, but it need not be the best set of rules, and
#'   another seed may give others. Its coefficients are shrunk, and get
#'   confidence intervals only from new rows.
#' * A ramp is flat beyond its ends, so a model does not extrapolate a trend,
#'   unless you `keep` that column as a straight line.
#' * Only [learn_sparse()] takes counts of events, trials, survival times and
#'   offsets. Survival times are right-censored, without strata.
#' * [learn_sparse()] screens the columns of a wide table, and merges the rarest
#'   of very many levels. Its time grows in step with the classes, and with more
#'   than two it takes no `monotone` and no offset.
#' * [learn_km()] and [learn_sieve()] certify their error, but may give up: a
#'   model has at most 10,000 rules, or 100,000 if up to 20 inputs matter.
#' * [shapley_values()] takes a model directly only if each column is one yes/no
#'   input. Others go through [bool_mask()], one row at a time.
#' * A scorecard is for two classes, without offsets or straight lines. SQL is
#'   tested on SQLite and PostgreSQL, and takes only plain formula terms.
#' * Whole, unequal `weights` are refused by p-values, validations and learners
#'   that tune themselves. Say `counts = w`, or `weights = w / sum(w)`.
#'
#' A request past one of these sizes is an error:
#'
#' | Function | At most |
#' |---|---|
#' | any that takes data | `counts` that add up to 2^53 |
#' | any that takes data | 1 GB of conditions a column, 8 GB in all, as bits |
#' | a search or a learner | an outcome's range from 1e-300 to 1.7e308 |
#' | `as.matrix()` of genotypes | a billion cells |
#' | [bool_encoding()] | a million `cuts` |
#' | `predict()` of an encoder or a search | a billion rows times columns |
#' | [find_correlated()] | 100,000 rules returned; a million permutations |
#' | [find_correlated()] | 10 million counted rows, with permutations |
#' | [find_correlated()] | 1,000 levels in `adjust` |
#' | a search or a learner | 6 conditions for `"at_least"` or your own basis |
#' | [search_trace()] | a billion digits in all its labels |
#' | [find_interacting()] | 100,000 sets returned; a billion counted rows |
#' | [find_interacting()] | 300 terms in a test; 1,200 with `adjust` |
#' | [learn_sparse()] | 1,000 rules, of 6 conditions each; 200 classes |
#' | [learn_sparse()] | 100 `special` codes a column; 1,000 terms in `keep` |
#' | [learn_largest()] | 5,000 terms, or 100,000 if not refined |
#' | [learn_low_degree()] | 5,000 terms, or 100,000 if not refined |
#' | [learn_boosted()] | 10,000 rounds |
#' | [learn_km()], [learn_sieve()] | 100,000 inputs; `epsilon` down to 1e-6 |
#' | [learn_surrogate()] | 5,000 inputs; 100,000 `queries`; 2^26 their product |
#' | [shapley_values()] | 2^24 sets of inputs in the terms |
#' | [cross_validate()] | 1,000 `repeats` |
#' | [column_stability()] | 10,000 refits; bands for 50 columns |
#' | [explain_rows()] | 100 million rows times coefficients |
#' | [fourier_spectrum()] | 28 inputs if whole; 2^22 terms if a list |
#' | [fourier_spectrum()] | 2^28 terms of a model's rules, before they merge |
#' | `summary()` of a spectrum | coefficients from 1e-150 to 1e150 |
#' | [bool_function()] | a million `inputs`; 28 for a truth table |
#' | [bool_function()] | 5 million operators and names in a formula |
#' | [bool_comparison()], [bool_addition()] | a million inputs |
#' | `as.data.frame()` of a Boolean function | 24 inputs |
#' | [bool_properties()] | 28 inputs |
#' | [influences()] of a function | 10,000 inputs; a million `samples` |
#' | [bellare_degree()] | 16 inputs, for most functions if `p` is not 0.5 |
#' | [bool_tree()] | 4,096 tests deep |
#' | [threshold_circuit()] | 20 inputs |
#' | `plot()` | 1,000 rules, terms or nodes |
#'
#' Errors have the class `boolspec_error`, and warnings `boolspec_warning`.
#'
#' # Vignettes
#'
#' * `vignette("boolspec")`: from a data frame to a validated model.
#' * `vignette("production")`: checks, reasons, a scorecard and SQL.
#' * `vignette("interactions")`: from a .bed file to pairs; a protein.
#' * `vignette("large-data")`: limits, sparse data, clusters and other packages.
#' * `vignette("spectra")`: Boolean functions, and explaining any model.
#' * `vignette("thesis")`: Drake's experiments, run again.
#'
#' @references
#' Bellare, M. (1992). A technique for upper bounding the spectral norm with
#' applications to learning. *Proceedings of the Fifth Annual ACM Workshop on
#' Computational Learning Theory*.
#'
#' Drake, A. (2006). *Learning Real-World Problems by Finding Correlated Basis
#' Functions*. MS thesis, Brigham Young University.
#' @importFrom rlang %||%
#' @useDynLib boolspec, .registration = TRUE
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment
