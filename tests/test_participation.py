"""Floor participation, with R's MASS::glm.nb as the oracle."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import polscale
from polscale import PolscaleError, PolscaleWarning
from polscale.participation.negbin import regress
from tests import simulate

GLM_NB = """
rows <- readRDS(arguments[1])
found <- lapply(split(rows, rows$topic), function(part) {
  formula <- as.formula(paste("count", arguments[2]))
  control <- glm.control(epsilon = 1e-12, maxit = 200)
  fit <- suppressWarnings(MASS::glm.nb(formula, part, control = control))
  part$start <- fit$linear.predictors # it stops on the deviance, so polish the coefficients
  fit <- suppressWarnings(MASS::glm.nb(formula, part, etastart = start, control = control))
  known <- !is.na(coef(fit))
  errors <- robust <- coef(fit)
  errors[known] <- sqrt(diag(vcov(fit)))[names(which(known))]
  robust[known] <- sqrt(diag(sandwich::sandwich(fit)))
  data.frame(topic = part$topic[1], term = names(known), r_estimate = coef(fit), r_error = errors,
    r_robust = robust, r_alpha = 1 / fit$theta, r_AIC = AIC(fit), r_nobs = nobs(fit),
    r_converged = fit$converged)
})
write.csv(do.call(rbind, found), row.names = FALSE)
"""


def assert_as_in_r(run_r, folder, topics, formula, data, **options):
    fit = polscale.fit_participation(topics, formula, data, **options)
    rows = fit.augment()[["topic", "author", "count"]].merge(data)
    expected = run_r(GLM_NB, polscale.write_rds(rows, folder / "rows.rds"), formula)
    expected = pd.read_csv(io.StringIO(expected), dtype={"topic": str})
    both = fit.tidy().merge(fit.glance()).merge(expected, "outer")
    assert len(both) == len(expected)
    both = both[both.converged & (both.alpha > 0) & (both.alpha < 20)]  # elsewhere R itself fails
    assert (both.r_AIC + 1e-6 > both.AIC).all()
    both = both[both.r_converged]  # R's scoring steps can cycle, at a lower likelihood
    assert len(both) > 0.8 * len(expected)
    error = "r_robust" if options.get("robust") else "r_error"
    for own, theirs in (
        ("estimate", "r_estimate"),
        ("std.error", error),
        ("alpha", "r_alpha"),
        ("AIC", "r_AIC"),
        ("nobs", "r_nobs"),
    ):
        assert_allclose(both[own], both[theirs], rtol=1e-5, atol=1e-7, err_msg=own)


@pytest.fixture(scope="module")
def members():
    rng, n = np.random.default_rng(0), 90
    return pd.DataFrame(
        {
            "author": [f"member {i}" for i in range(n)],
            "party": rng.choice(["R", "d", "I"], n),
            "log.age": rng.normal(4, 0.2, n),
            "income": rng.lognormal(15, 0.5, n),
            "days": rng.integers(100, 300, n),
            "new": rng.random(n) < 0.3,
            "cohort": rng.integers(1, 4, n),
        }
    )


@pytest.fixture(scope="module")
def topics(members):
    corpus, rng = simulate.sittings(per_day=25), np.random.default_rng(1)
    keenness = rng.gamma(2, size=(4, 90)) * np.exp(members.new.to_numpy())
    chance = (keenness / keenness.sum(1, keepdims=True)).cumsum(1)[corpus.topic]
    speaker = members.author.to_numpy()[(rng.random((len(chance), 1)) > chance).sum(1)]
    return polscale.fit_dynamic_topics(
        simulate.subset(corpus.dfm, corpus.day >= 0, speaker=speaker), 4, verbose=False
    )


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ('~ log.age %in% party + I(cohort == "1")', {}),
        ("~ party:factor(cohort) + log.age:new", {}),
        ("~ party * new + log.age + income + offset(log(days))", {}),
        ("~ 0 + party + I(log.age^2) + I(days > 200 & !new) + factor(cohort)", {"robust": True}),
        (
            "~ (party + scale(days))^2 + income + I(income/2)",
            {"outcome": "words", "groups": {"g": [1, 2]}},
        ),
    ],
)
def test_simulated_counts_as_in_r(run_r, tmp_path, topics, members, formula, options):
    assert_as_in_r(run_r, tmp_path, topics, formula, members, **options)


def test_many_small_regressions_reach_their_optimum():
    for seed in range(60):
        rng = np.random.default_rng(seed)
        x = np.column_stack([np.ones(98), rng.normal(size=(98, 3))])
        mean = np.exp(x @ rng.normal([1, 0, 0, 0], 0.5))
        y = rng.poisson(mean * rng.gamma(size := 10 ** rng.uniform(-0.7, 2), 1 / size, 98)).astype(
            float
        )
        found = regress(y, x, np.zeros(98), False)
        assert found.converged
        assert_allclose((y - found.fitted) / (1 + found.alpha * found.fitted) @ x, 0, atol=1e-6)


def test_awkward_counts_are_flagged():
    x = np.column_stack([np.ones(40), np.arange(40) < 8, np.linspace(0, 1, 40)])
    y = np.tile([1.0, 9, 0, 4, 20], 8)

    def fit(y):
        return regress(y, x, np.zeros(40), False)

    assert (fit(0 * y).note, fit(0 * y).converged) == ("every count is zero", False)
    assert (fit(3 + y % 2).alpha, fit(3 + y % 2).note) == (
        0,
        "no overdispersion, so this is a Poisson fit",
    )
    separated, rest = fit(y * (1 - x[:, 1])), regress(y[8:], x[8:, ::2], np.zeros(32), False)
    assert "separated" in separated.note
    assert not separated.converged
    assert_allclose(separated.estimate, [rest.estimate[0], np.nan, rest.estimate[1]])


def test_one_flagged_topic_leaves_the_others_alone(topics, members):
    counts = polscale.fit_participation(
        topics, "~ 1", members, between=("2001-01-01", "2001-02-01")
    ).augment()
    quiet = counts.query("topic == '1' and count == 0").author
    with pytest.warns(PolscaleWarning, match="topics '1' cannot"):
        fit = polscale.fit_participation(
            topics,
            "~ quiet",
            members.assign(quiet=members.author.isin(quiet[:12])),
            between=("2001-01-01", "2001-02-01"),
        )
    assert fit.glance().converged.tolist() == [False, True, True, True, True]
    assert fit.tidy().estimate.isna().tolist() == [False, True] + [False] * 8


def test_silence_on_a_topic_is_zero_and_absence_is_left_out(topics, members):
    data = pd.concat([members[1:], members[:1].assign(author="stranger")])
    with pytest.warns(PolscaleWarning, match="'stranger'.*absent='zero'"):
        fit = polscale.fit_participation(topics, "~ new", data)
    assert set(fit.glance().nobs) == {89}
    assert (fit.augment()["count"] == 0).any()
    assert fit.dropped().set_index("id").reason.to_dict() == {
        "member 0": "not in the covariates",
        "stranger": "not in the corpus",
    }
    zeros = polscale.fit_participation(topics, "~ new", data, absent="zero").augment()
    assert zeros.query("author == 'stranger'")["count"].tolist() == [0] * 5


def test_the_window_is_inclusive_and_words_are_counted(topics, members):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PolscaleWarning)
        fit = polscale.fit_participation(
            topics, "words ~ 1", members, outcome="words", between=["2001-01-02", "2001-01-04"]
        )
    assert fit.augment().query("topic == 'total'")["count"].sum() == 3 * 25 * 40


def test_standardised_coefficients_are_per_standard_deviation(topics, members):
    plain, standard = (
        polscale.fit_participation(topics, "~ income", members, standardize=s).tidy()[1::2]
        for s in (False, True)
    )
    assert_allclose(standard.estimate, plain.estimate * members.income.std())
    assert_allclose(standard.statistic, plain.statistic)


def test_seats_vary_by_topic_and_a_group_has_any_of_them(topics, members):
    seats = members.merge(pd.DataFrame({"topic": [1, topics.labels[1], 3]}), "cross")
    seats["seat"] = (np.random.default_rng(0).random(len(seats)) < 0.3).astype(int)
    fit = polscale.fit_participation(topics, "~ seat + new", seats, groups={"g": [1, 3]})
    assert fit.dropped().query("kind == 'topic'").id.tolist() == ["4"]
    for name, rows in (("3", seats[seats.topic == 3]), ("g", seats[seats.topic.isin([1, 3])])):
        alone = rows.groupby("author", as_index=False)[["seat", "new"]].max()
        expected = polscale.fit_participation(topics, "~ seat + new", alone, groups={"g": [1, 3]})
        assert_frame_equal(
            *(
                f.tidy().query("topic == @name", local_dict={"name": name}).reset_index(drop=True)
                for f in (fit, expected)
            ),
            atol=1e-6,
        )


def test_groups_named_by_numbers_are_not_taken_for_topics(topics, members):
    seats = members.merge(pd.DataFrame({"topic": [1, 2, 3, 4]}), "cross")
    seats["seat"] = (np.random.default_rng(0).random(len(seats)) < 0.2).astype(int)
    one, other = (
        polscale.fit_participation(topics, "~ seat", seats, groups=g).tidy()
        for g in ([1, 1, 2, 2], list("aabb"))
    )
    assert one.estimate.tolist() == other.estimate.tolist()
    with pytest.warns(PolscaleWarning, match="some topics for 1 member"):
        short = polscale.fit_participation(topics, "~ seat", seats[1:])
    assert short.dropped().reason.tolist() == ["no row for topics '1'"]


def test_dates_and_logicals_from_a_text_file(topics, members):
    days = pd.Timestamp("1970-01-01") + pd.to_timedelta(members.days, "D")
    written = members.assign(days=days.dt.strftime("%Y-%m-%d"), new=members.new.astype(object))
    assert_frame_equal(
        *(
            polscale.fit_participation(topics, "~ days + new", data).tidy()
            for data in (written, members)
        )
    )


def test_missing_is_missing_and_the_first_level_is_the_reference(topics, members, run_r, tmp_path):
    polscale.write_rds(members, tmp_path / "members.rds")
    run_r(
        """m <- readRDS(arguments[1]); m$cohort[1] <- NA; m$new[2] <- NA
        m$born <- as.Date("1950-01-01") + 30 * m$days; m$born[3] <- NA
        m$party <- factor(m$party, c("unused", "R", "d", "I")); saveRDS(m, arguments[1])""",
        tmp_path / "members.rds",
    )
    fit = polscale.fit_participation(
        topics, "~ cohort + new + born + party", tmp_path / "members.rds"
    )
    assert fit.terms == ("(Intercept)", "cohort", "newTRUE", "born", "partyd", "partyI")
    assert fit.dropped().reason.tolist() == ["missing cohort", "missing new", "missing born"]
    through_reticulate = members.assign(cohort=np.r_[-(2**31), members.cohort[1:]].astype(np.int32))
    assert set(
        polscale.fit_participation(topics, "~ cohort", through_reticulate).glance().nobs
    ) == {89}


@pytest.mark.parametrize(
    "formula",
    [
        "~ __import__('os').system('touch ran')", "~ I(open('ran', 'w'))", "~ {open('ran', 'w')}",
        "~ I(income.to_csv('ran'))", "~ I((income).__class__)", "~ I([x for x in income])",
        "~ I(lambda: 1)", "~ I('a' * 9e99)", "~ I(9^9^9^9)", "~ income +", "~ log(income", "~ wage",
        "y ~ income", "~ log(cohort - 1)", "~ income | party", "~ offset(party)", "~ 0",
    ],
)  # fmt: skip
def test_a_formula_runs_no_code_and_bad_ones_get_a_message(
    topics, members, formula, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PolscaleError):
        polscale.fit_participation(topics, formula, members)
    assert not list(tmp_path.iterdir())


def test_tables_that_cannot_be_right_are_refused(topics, members):
    for data, message in (
        (pd.concat([members, members]), "several rows"),
        (members.assign(author=members.author.str.upper()), "include none of the fit's"),
        (members.assign(income=["unknown", *members.income[1:].astype(str)]), "looks numeric"),
    ):
        with pytest.raises(PolscaleError, match=message):
            polscale.fit_participation(topics, "~ income", data)
