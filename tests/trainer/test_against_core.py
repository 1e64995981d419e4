"""The core's backward pass, optimizers and lens, against PyTorch on the project's own network."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import gguf
import numpy as np
import pytest
import torch

from trainer.muon import Muon
from trainer.network import Shape, Transformer
from trainer.restore import read_gguf
from trainer.training import loss_on
from trainer.vocabulary import CONTROL_TOKENS

ROOT = Path(__file__).parents[2]
DUMP = ROOT / os.environ.get("TOKENSTEP_BUILD", "build/pinned") / "native/tests/core/dump_training"
TEXT = (ROOT / "models/texts/stories.txt").read_text()[:1500]
STEPS = 5


def in_node(statements):
    module = json.dumps((ROOT / "dist/tokenstep.mjs").as_uri())
    script = f"const {{ load, train }} = await import({module}); {statements}"
    return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))


def tensors_in(path):
    found = {each.name: torch.tensor(each.data) for each in gguf.GGUFReader(path).tensors}
    for name in ("token_embd.weight", "output.weight"):
        found[name] = found[name][: -len(CONTROL_TOKENS)]
    return found


def largest_relative_gap(ours, theirs):
    return float((ours - theirs).abs().max() / theirs.abs().max())


# The default, and one with odd sizes whose window spans two pages of the cache.
@pytest.fixture(scope="module", params=[(64, 2, 64), (48, 3, 133)], ids=str)
def dumped(request, tmp_path_factory):
    width, layers, window = request.param
    folder = tmp_path_factory.mktemp("dump")
    subprocess.run([DUMP, folder, TEXT, *map(str, (STEPS, *request.param))], check=True)
    shape = Shape(len(set(TEXT)), width, layers, width // 16, 3 * width, window)
    return folder, Transformer(shape)


def batch_of(folder, step):
    return torch.tensor(np.fromfile(folder / f"{step}-batch", np.uint32).astype(int)).view(16, -1)


def test_every_gradient_is_pytorchs(dumped):
    folder, network = dumped
    # By the last step no matrix is all zero, so every weight has a gradient.
    network.load_state_dict(tensors_in(folder / f"{STEPS - 1}-weights.gguf"))
    network.zero_grad()
    loss = loss_on(network, batch_of(folder, STEPS))
    loss.backward()
    ours = tensors_in(folder / f"{STEPS}-gradients.gguf")
    assert ours.keys() == dict(network.named_parameters()).keys()
    for name, weights in network.named_parameters():
        assert largest_relative_gap(ours[name], weights.grad) < 2e-5, name
    bits = np.fromfile(folder / "losses", np.float32)[-1]
    assert bits == pytest.approx(loss.item() / math.log(2), abs=1e-5)


def test_muon_and_adamw_take_pytorchs_steps(dumped):
    folder, network = dumped
    network.load_state_dict(tensors_in(folder / "0-weights.gguf"))
    named = dict(network.named_parameters())
    matrices = {name for name, each in named.items() if "blk" in name and each.dim() == 2}
    muon = Muon([named[name] for name in matrices], 0.02, 0.04)
    others = [named[name] for name in named.keys() - matrices]
    adamw = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01)
    # A fifth of the steps to warm up, and a linear fall over the rest.
    for step, rate in enumerate([1, 1, 0.75, 0.5, 0.25], 1):
        before = {name: each.detach().clone() for name, each in named.items()}
        for name, gradient in tensors_in(folder / f"{step}-gradients.gguf").items():
            named[name].grad = gradient
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer, peak in [(muon, 0.02), (adamw, 0.01)]:
            optimizer.param_groups[0]["lr"] = peak * rate
            optimizer.step()
        ours = tensors_in(folder / f"{step}-weights.gguf")
        for name, each in named.items():
            change = each.detach() - before[name]
            assert largest_relative_gap(ours[name] - before[name], change) < 5e-3, (step, name)
        network.load_state_dict(ours)


def test_the_lens_is_the_final_norm_and_output_on_each_layers_state():
    network, characters = read_gguf(ROOT / "models/stories.gguf")
    prompt = "Lily had a red ball. Tom took the red b"
    states = []
    for part in (network.token_embd, *network.blk):
        part.register_forward_hook(lambda _part, _in, out: states.append(out[0, -1]))
    with torch.no_grad():
        network(torch.tensor([[characters.index(each) for each in prompt]]))
        logits = network.output(network.output_norm(torch.stack(states)))
    ours = in_node(f"""const lens = (await load()).lens({json.dumps(prompt)});
        const rows = [lens.logits, lens.states].map((all) => all.map((row) => [...row]));
        console.log(JSON.stringify(rows));""")
    assert largest_relative_gap(torch.tensor(ours[0]), logits[:, : -len(CONTROL_TOKENS)]) < 1e-3
    assert largest_relative_gap(torch.tensor(ours[1]), torch.stack(states)) < 1e-3


def test_llama_cpp_writes_what_the_engine_does_with_a_trained_model(tmp_path):
    text = "小猫 sees el niño 😀. " * 40 + "\n"
    expected = in_node(f"""const options = {{ steps: 60, width: 32, layers: 1, window: 32 }};
        const {{ model }} = await train({json.dumps(text)}, options);
        (await import("node:fs")).writeFileSync({json.dumps(str(tmp_path / "m.gguf"))}, model);
        const run = (await load({{ model }})).generate("小猫 sees", "greedy", {{}}, 0, 16);
        console.log(JSON.stringify(run.text));""")
    program = Path(sys.executable).with_name("llama-completion")
    options = ["--temp", "0", "-n", "16", "-t", "1", "-no-cnv", "--no-display-prompt"]
    words = [program, "-m", tmp_path / "m.gguf", "-p", "小猫 sees", *options]
    written = subprocess.run(words, capture_output=True, check=True, stdin=subprocess.DEVNULL)
    assert written.stdout.decode().rstrip() == expected == " el niño 😀. 小猫 s"
