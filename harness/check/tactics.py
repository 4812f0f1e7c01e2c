"""What Lean tries on the goals of a certificate, each of which is a fact about particular values.

A tactic or a lemma that a file does not import is skipped there. `Method` in
`harness/lean/Certificates/Search.lean` describes the form.
"""

TACTICS = (
    "decide",
    "norm_num [definitions]",
    "simp [definitions]",
    "norm_num [lemmas]",
    "simp +decide [lemmas]",
    "simp [lemmas] <;> norm_num",
    # Unlike `native_decide`, this leaves all the work to the kernel.
    "decide +kernel",
    "infer_instance",
    "omega",
    "positivity",
    "fun_prop",
    "constructor <;> norm_num [definitions]",
    "(repeat' constructor) <;> decide",
    "norm_num [lemmas] <;> decide",
    "intros; norm_num [lemmas] <;> ring_nf",
    "intros; norm_num [lemmas] at * <;> nlinarith",
    "intros; nlinarith",
    "linarith [Real.two_le_pi, Real.pi_le_four]",
    "norm_num [definitions] <;> generalize h : Real.sqrt _ = root <;> "
    "obtain ⟨_, _⟩ | ⟨_, _⟩ := Real.sqrt_eq_cases.mp h <;> nlinarith",
    "intros; simp_all [lemmas] <;> omega",
    "intro h; cases h <;> simp_all [definitions]",
    "grind",
)

LEMMAS = {
    "Real.sqrt": "↓Real.sqrt_le_iff ↓Real.sqrt_lt' ↓Real.le_sqrt' ↓Real.lt_sqrt "
    "↓Real.sqrt_eq_cases",
    "Real.exp": "Real.exp_pos",
    "Real.pi": "Real.pi_pos Real.pi_ne_zero",
    "Finset.range": "Finset.sum_range_succ Finset.prod_range_succ",
    "Finset.Icc": "Finset.sum_Icc_succ_top Finset.prod_Icc_succ_top",
    "Fin": "Fin.sum_univ_succ Fin.prod_univ_succ Fin.forall_fin_succ Fin.exists_fin_succ",
    "Norm.norm": "EuclideanSpace.norm_eq Pi.norm_def Fin.univ_succ",
    "Dist.dist": "Real.dist_eq EuclideanSpace.dist_eq",
    "Matrix": "Matrix.det_fin_two Matrix.det_fin_three Matrix.mul_apply Matrix.vecMulVec",
    "Complex": "Complex.ext_iff",
    "Nat.factorial": "Nat.factorial",
    "Nat.choose": "Nat.choose",
    "abs": "abs_of_nonneg abs_of_neg",
    "Monotone": "Monotone",
    "Antitone": "Antitone",
    "StrictMono": "StrictMono",
    "Function.Injective": "Function.Injective",
    "IsLeast": "IsLeast mem_lowerBounds",
    "IsGreatest": "IsGreatest mem_upperBounds",
    "HasSubset.Subset": "Set.subset_def",
}
"""By a constant, the simp lemmas for a goal that mentions it."""

METHOD = {
    "tactics": TACTICS,
    "lemmas": [(constant, lemmas.split()) for constant, lemmas in LEMMAS.items()],
    # In the unit of `maxHeartbeats`, whose default is 200,000.
    "perTactic": 20_000,
    "perProof": 150_000,
}
