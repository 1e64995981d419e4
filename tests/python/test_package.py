import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import torch
from nbclient import NotebookClient

import tokenstep

ROOT = Path(__file__).parent.parent.parent


def run(*words, cwd):
    return subprocess.run(words, cwd=cwd, capture_output=True, text=True, check=False)


def test_the_wheel_works_in_a_clean_environment_of_the_oldest_python(tmp_path):
    [wheel] = (ROOT / "dist").glob("*.whl")
    assert "cp311-abi3" in wheel.name
    assert bytes(ROOT) not in zipfile.ZipFile(wheel).read("tokenstep/_core.abi3.so")
    run(ROOT / ".toolchain/wheel/bin/python", "-m", "venv", "clean", cwd=tmp_path)
    assert run("clean/bin/pip", "install", "--no-compile", wheel, cwd=tmp_path).returncode == 0
    program = (
        "import sys, tokenstep; print(sys.version_info[:2]);"
        "print(tokenstep.load().step('Once upon a tim', 'greedy').token);"
        "print(tokenstep.show(prompt='Once').text)"
    )
    assert run("clean/bin/python", "-c", program, cwd=tmp_path).stdout == "(3, 11)\ne\nOnce\n"


def test_a_users_program_is_type_checked(tmp_path):
    program = """import tokenstep
engine = tokenstep.load()
token: str = engine.step("Once", "top-p", seed=42, temperature=0.7, p=0.9).token
engine.step("Once", "nucleus")
engine.step("Once", "top-p", top_z=1)
engine.step("Once", "top-p").keptCount
tokenstep.show(prompt="Once", p=0.9, show="model temperature")
"""
    (tmp_path / "use.py").write_text(program)
    mypy = ROOT / ".toolchain/python/bin/mypy"
    said = run(mypy, "--python-executable", sys.executable, "use.py", cwd=tmp_path).stdout
    assert [line.split(":")[1] for line in said.splitlines() if "error:" in line] == ["4", "5", "6"]


def test_tensors_are_taken_as_they_come():
    engine = tokenstep.load()
    logits = torch.tensor([[2.0, 1.0, -torch.inf]], dtype=torch.bfloat16, requires_grad=True)
    sample = engine.sample(logits, "temperature", torch.tensor(1), temperature=torch.tensor(0.5))
    expected = torch.softmax(logits.double()[0] * 2, 0).detach()
    np.testing.assert_allclose(sample.probabilities, expected, rtol=1e-14)
    assert engine.decode(torch.tensor(engine.encode("Once").tolist())) == "Once"


def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/top-p.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [each for cell in notebook.cells for each in cell.get("outputs", [])]
    printed = "".join(each.get("text", "") for each in outputs)
    assert "Your top-p agrees with the engine in all 36 cases." in printed
    assert "Transformers keeps the same" in printed
    widgets = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    assert sum("_wishes" in each["state"] for each in widgets.values()) == 2
