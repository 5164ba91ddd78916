"""Recomputes the tables and verdicts from the scores of single runs. Each check yields what does not match."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from ebrl.analysis.statistics import summarise
from ebrl.config.yaml_files import parse_yaml
from ebrl.pipeline.plan import Plan
from ebrl.replication.claims import CLAIMS
from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.table import claim_texts
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.tuning.selection import Merits, select
from ebrl.verification.published import PAIR, Published, agree, read, scale_of


def coverage(plan: Plan, published: Published) -> Iterator[str]:
    """No run may be missing, or added."""
    for pair in sorted({*plan.pairs, *published.scores}):
        expected = plan.specs[pair].final_seeds if pair in plan.pairs else []
        if (published.scores[pair].index.tolist() if pair in published.scores else []) != expected:
            yield f"final_scores.csv: {'/'.join(pair)} does not have the configured seeds"


def configuration(plan: Plan, published: Published) -> Iterator[str]:
    """Training again cannot show this, since it takes its settings from the tables."""
    winners = published.table("finalists").query("finalist == 1")
    for row in winners.itertuples():
        spec = plan.specs.get((row.experiment, row.algorithm))
        if spec and row.configuration != spec.configuration:
            yield f"{row.file}: {row.experiment}/{row.algorithm} was run under another configuration"


def performance(plan: Plan, published: Published) -> Iterator[str]:
    rows = published.table("final_performance").set_index([*PAIR, "metric"])
    is_repeated = rows.index.duplicated()
    yield from (f"{file}: {'/'.join(names)} is listed twice" for names, file in rows.file[is_repeated].items())
    rows = rows[~is_repeated]
    for pair, runs in published.scores.items():
        for metric in runs.drop(columns=[*PAIR, "diverged", "weights", "file"]).dropna(axis=1, how="all"):
            values, place = runs[metric].dropna().to_numpy(float), f"{'/'.join(pair)}, {metric}"
            if (*pair, metric) not in rows.index:
                yield f"final_performance.csv: {place} is missing"
                continue
            row = rows.loc[*pair, metric]
            rows = rows.drop((*pair, metric))
            for name, value in ({"runs": len(values), "diverged": runs.diverged.sum()} | summarise(values)).items():
                if not agree(value, row[name], scale_of(values) * isinstance(value, float)):
                    yield f"{row.file}: {place}: {name} is {row[name]:.6g}, but its runs give {value:.6g}"
    yield from (f"{file}: {'/'.join(names)} has no runs" for names, file in rows.file.items())


def selection(plan: Plan, published: Published) -> Iterator[str]:
    trials, finalists = published.table("sweep_scores").groupby(PAIR), published.table("finalists")
    winners = finalists[finalists.finalist == 1].set_index(PAIR).settings
    for pair, best in published.table("best_settings").groupby(PAIR):
        first, place = best.iloc[0], f"{best.file.iloc[0]}: {'/'.join(pair)}"
        given = {row.parameter: parse_yaml(row.value, place) for row in best.itertuples()}
        if given != parse_yaml(winners.get(pair, "{}"), place):
            yield f"{place}: the winner is not the first of finalists.csv"
        if not best.swept.any() or pair not in plan.specs:
            continue
        scores = trials.get_group(pair).pivot(index="setting", columns="seed", values="score")
        winner = " ".join(f"{row.parameter}={row.value}" for row in best[best.swept].itertuples())
        lower_is_better, race = first.score_metric in LOWER_IS_BETTER, plan.specs[pair].race
        own = scores.reindex([winner]).to_numpy()
        merits = Merits(own, np.isnan(own), lower_is_better)
        values = merits.sign * merits.gains[0]
        if race:
            found = {"score": values[: -race.held_out].mean(), "cross_validated_score": values[-race.held_out :].mean()}
        else:
            found = {"score": select(scores.to_numpy(), scores.isna().to_numpy(), lower_is_better).score}
        for name, value in found.items():
            if not agree(value, first[name], scale_of(values)):
                yield f"{place}: {name} is {first[name]:.6g}, but the tuning runs give {value:.6g}"


def verdicts(plan: Plan, published: Published) -> Iterator[str]:
    source = published.folder / "claim_runs.csv"
    for row in read(source).query("finalist == 1").itertuples():
        runs, metric = published.scores.get((row.experiment, row.algorithm)), row.measure.removeprefix("final ")
        if runs is not None and metric in runs:
            values = np.array(str(row.values).split(), float)[: len(runs)]
            if not agree(values, runs[metric].to_numpy()[: len(values)]):
                yield f"{source}: {row.experiment}/{row.algorithm}, {row.measure} differs from final_scores.csv"
    for name, text in claim_texts(CLAIMS, Evidence.read(source), bool(plan.config.miniature)).items():
        lines = (published.folder / name).read_text(encoding="utf-8").splitlines()
        for number, (found, expected) in enumerate(zip_longest(lines, text.splitlines(), fillvalue=""), start=1):
            if found != expected:
                yield f"{published.folder / name}, line {number}: the runs give: {expected or 'nothing'}"


def figures(plan: Plan, published: Published) -> Iterator[str]:
    """The final values that each figure draws. Those of a race's finalists are the ones that the claims judge."""
    claim_runs = read(published.folder / "claim_runs.csv")
    judged = {key: " ".join(map(str, texts)) for key, texts in claim_runs.groupby([*PAIR, "measure"])["values"]}
    for file in sorted(published.folder.glob("figure_data/*.csv")):
        for pair, drawn in read(file).query("series == 'final'").groupby(PAIR):
            runs = published.scores.get(pair)
            if runs is None:
                yield f"{file}: {'/'.join(pair)} is not in final_scores.csv"
                continue
            listed = drawn[drawn.seed.isin(runs.index)] if "finalist" in drawn else drawn
            for metric in drawn.dropna(axis=1, how="all").columns.intersection(runs.select_dtypes("number").columns):
                if not agree(listed[metric].to_numpy(), runs[metric].reindex(listed.seed).to_numpy()):
                    yield f"{file}: {'/'.join(pair)}, {metric} differs from final_scores.csv"
                values = np.array(judged.get((*pair, f"final {metric}"), "").split(), float)
                if "finalist" in drawn and len(values) and not agree(drawn[metric].to_numpy(), values):
                    yield f"{file}: {'/'.join(pair)}, {metric} differs from claim_runs.csv"


CHECKS = {
    "the configuration is the present one": configuration,
    "every configured run is listed": coverage,
    "means and intervals": performance,
    "winners and their scores": selection,
    "verdicts": verdicts,
    "the figures' final values": figures,
}
