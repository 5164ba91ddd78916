from ebrl.report.notebooks import execute

TRAINS = """
# %%
import ebrl
from ebrl.training import progress

progress.PATIENCE = float(open("patience").read())
len(ebrl.train("gridworld", "eqnac", seeds=[0], steps=2000).policies)
"""


def test_a_notebook_has_the_same_bytes_however_long_its_training_takes(tmp_path):
    (source := tmp_path / "source.py").write_text(TRAINS)
    for patience in ("0", "inf"):
        (tmp_path / "patience").write_text(patience)
        execute(str(source), str(tmp_path / f"{patience}.ipynb"))
    assert "execute_result" in (tmp_path / "0.ipynb").read_text()
    assert (tmp_path / "0.ipynb").read_text() == (tmp_path / "inf.ipynb").read_text()
