# %% [markdown]
# # From your own environment to a report
#
# This notebook takes a task with a constraint on its actions, and asks whether a learned policy beats two rules of
# thumb. It first tries the task in Python. Then one short file describes a whole study, with tuning, baselines and an
# ablation, and one command turns that file into a report. [docs/research.md](../docs/research.md) and
# [docs/reports.md](../docs/reports.md) explain each step.

# %%
import os

from IPython.display import Image, display

from ebrl.replication.reading import finds, interval, number, show

QUICK = os.environ.get("EBRL_MINIATURE") == "True"  # the workflow's quick run shrinks everything
summary = display(finds(miniature=QUICK), display_id=True)  # the last cell fills it in

# %% [markdown]
# We work in a new folder, with a copy of [examples/patrol.py](../examples/patrol.py) in place of your own environment.

# %%
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

import ebrl
from ebrl.cli.reproduce import workflow_home
from ebrl.report.readable import ablation_cells

STEPS, RUNS = (1000, 3) if QUICK else (100_000, 5)

notebooks, study = Path.cwd(), Path("../results/tutorial").resolve()
(study / "config/experiments").mkdir(parents=True, exist_ok=True)
shutil.copyfile(workflow_home() / "examples/patrol.py", study / "patrol.py")
os.chdir(study)
sys.path.insert(0, str(study))

# %% [markdown]
# ## The task
#
# Incidents arise at twelve sites, and do harm at every step until a patrol visits. There are three patrols, so an
# action is twelve bits of which exactly three are set. The environment is an ordinary Gymnasium one, and says so in its
# action space. Our learner `eppo` then never tries any other action.

# %%
import patrol

TASK = "patrol:Patrol-v0"  # the module, and the id that it registers
patrol.Patrol().action_space

# %% [markdown]
# ## A first try
#
# We train one run at the default settings. A baseline is a plain function from observation to action: `heuristic` goes
# where the most harm is being done, and `better` also allows for how soon a site will need another visit.
#
# All of them play the same new episodes, and the policy takes its likeliest action. The table gives each one's
# difference from the first, with a 95% interval over those episodes.

# %%
runs = ebrl.train(TASK, "eppo", seeds=[0], steps=STEPS)
entries = {"heuristic": patrol.heuristic, "better": patrol.better, "eppo": runs.policies[0]}
compared = ebrl.compare(entries, greedy=True, episodes=5 if QUICK else 100).table
leads = list(map(interval, compared.difference, compared.ci_low, compared.ci_high))
show(pd.DataFrame({"Player": compared.index, "Mean return": compared["mean"].map(number), "Difference [95%]": leads}))

# %% [markdown]
# ## The study
#
# One run says little about a learner. A study is a file in `config/experiments/`:
#
# - a list under `algorithms` holds the values to tune over, on seeds that the final runs do not use;
# - the `baselines` play the episodes on which the final runs are scored, and `random` could be one too;
# - `vary` repeats the final runs with one change at a time, while the other settings stay at the winner's. It takes a
#   value or a list of them. `hidden` is a setting of the learner: its hidden spins, which couple an action's parts.
#   `constrained` is an option of the task: without it the action is twelve free bits, and a wrong count is fined.

# %%
experiment = f"""\
task: {TASK}
steps: {STEPS}
tuning_runs: 1
final_runs: {RUNS}
algorithms:
  eppo:
    gamma: [0.6, 0.8, 0.95]
baselines: [patrol:heuristic, patrol:better]
vary:
  hidden: 0
  constrained: false
"""
Path("config/experiments/patrol.yaml").write_text(experiment)
print(experiment)

# %% [markdown]
# In a terminal, `ebrl reproduce --config experiments=patrol` runs it on all cores. After an edit, the same command
# trains only what has changed. The outputs go to `results/custom/`, unless `out=` names another folder.

# %%
command = [Path(sys.executable).with_name("ebrl"), "reproduce", "--config", "experiments=patrol", "out=results/patrol"]
command += ["first_final_seed=0", "first_tuning_seed=1000"]
if QUICK:
    command.append("miniature={length: 0.2, settings: 2}")
done = subprocess.run(command, capture_output=True, text=True)
assert done.returncode == 0, done.stderr
out = Path("results/patrol")

# %% [markdown]
# ## The results
#
# The baselines are levels in the figure. These evaluations draw their actions from the policy, where the first try
# played greedily.

# %%
Image(out / "figures/extra/patrol_curves.png")

# %% [markdown]
# The ablation has a figure, and a table as CSV and as LaTeX. Its scores are returns per episode.

# %%
Image(out / "figures/extra/patrol_ablation.png")

# %%
ablation = pd.read_csv(out / "paper_tables/extra/patrol_ablation.csv", dtype={"value": str, "main_value": str})
show(ablation_cells(ablation))

# %% [markdown]
# ## The report
#
# The run ends in `report.pdf`, which has all of this, the winning settings, hints on failed runs, and the seeds and
# versions. Here is [a copy](tutorial_report.pdf).

# %%
shutil.copyfile(out / "report.pdf", notebooks / "tutorial_report.pdf")

returns = compared["mean"].map(number)
scores = ablation[~ablation.is_baseline].set_index("experiment").score.map(number)
first_try = f"""One untuned run of `eppo`, played greedily, has a mean return of {returns["eppo"]} on the patrol task.
The two rules of thumb have {returns["heuristic"]} and {returns["better"]}."""
study_result = f"""In the study, where it draws its actions, `eppo` has {scores["patrol"]}. It has
{scores["patrol.hidden=0"]} without hidden spins, and {scores["patrol.constrained=false"]} without the constraint."""
summary.update(finds(first_try, study_result, miniature=QUICK))
