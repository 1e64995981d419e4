import json
import os
import random
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path

import gguf
import pytest
import torch

from trainer.corpus import CorpusError, load_corpus, read_text
from trainer.export import write_gguf
from trainer.network import Shape, Transformer
from trainer.restore import read_gguf
from trainer.vocabulary import CONTROL_TOKENS, Characters

ROOT = Path(__file__).parents[2]
GREEK = "".join(
    f"{who} {does} {where}.\n"
    for who, does, where in product(
        ["Το γατάκι", "Το παιδί", "Ένα πουλί", "Το ψάρι", "Ένα αρνί 🐑"],
        ["κοιμάται", "παίζει", "τρώει", "τραγουδά", "περιμένει"],
        ["στον κήπο", "στη θάλασσα", "στο σχολείο", "μέσα στη νύχτα", "δίπλα στο ποτάμι"],
    )
)
CHINESE = "春天来了，小猫在花园里玩耍。它看见一只蝴蝶，就追了过去。" * 100
FRENCH = "L’été dernier, nous étions à côté de la forêt où l’élève rêvait. « Ça va ? »\n" * 60
RUSSIAN = "Жили-были дед да баба, и была у них курочка Ряба.\n" * 100
UNICODE_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def in_engine(model, expression):
    module = (ROOT / "dist/tokenstep.mjs").as_uri()
    script = f"""const {{ load }} = await import({json.dumps(module)});
        const engine = await load({{ model: {json.dumps(str(model))} }});
        console.log(JSON.stringify({expression}));"""
    return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))


def start_trainer(corpus, minutes):
    options = ["--minutes", str(minutes), "--width", "32", "--layers", "1"]
    return subprocess.Popen(
        [sys.executable, "-u", "-m", "trainer", corpus.name, *options],
        cwd=corpus.parent,
        env={**os.environ, "PYTHONPATH": str(ROOT / "models"), "OMP_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


@pytest.mark.parametrize("encoding", [*UNICODE_ENCODINGS, "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_read_as_editors_save_it(tmp_path, encoding, line_end):
    path = tmp_path / "text.txt"
    path.write_bytes(f"“Déjà vu” für 5 €{line_end}Fin{line_end}".encode(encoding))
    assert read_text(path) == "“Déjà vu” für 5 €\nFin\n"


@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
@pytest.mark.parametrize("text", [GREEK, CHINESE, FRENCH, RUSSIAN], ids=["el", "zh", "fr", "ru"])
def test_any_script_is_read_in_each_unicode_encoding(tmp_path, text, encoding):
    (tmp_path / "text.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "text.txt") == text


def test_an_encoding_that_the_text_mentions_is_not_believed(tmp_path):
    text = "Its header said charset=windows-1252, to our regret.\n" * 60 + "A café.\n"
    (tmp_path / "text.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "text.txt") == text


def test_the_encoding_that_was_chosen_is_named(tmp_path, capsys):
    (tmp_path / "text.txt").write_bytes(FRENCH.encode("cp1252"))
    assert read_text(tmp_path / "text.txt") == FRENCH
    assert "as cp1252" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"Too short.", "too short: .* has 10 characters, and at least 2,570"),
        (b"PK\3\4 word/document.xml", "document or an archive"),
        (b"\0\0\0\0", "not plain text"),
        (FRENCH.encode() + b"\0", "holds NUL bytes"),
        (random.Random(1).randbytes(5000), "not plain text"),
        (GREEK.encode()[:-3] + b"\xff", "is damaged"),
        (FRENCH.encode() + b"\xff", "is damaged"),
        (FRENCH.encode("utf-16")[:-1], "is damaged"),
        (RUSSIAN.encode("cp1251"), "UTF-8, UTF-16 or Windows-1252"),
        (CHINESE.encode("gbk"), "UTF-8, UTF-16 or Windows-1252"),
    ],
    ids=["short", "document", "zeros", "nul", "noise", "bad-el", "bad-fr", "cut", "cp1251", "gbk"],
)
def test_unusable_text_is_refused_with_the_reason(tmp_path, content, reason):
    (tmp_path / "text.txt").write_bytes(content)
    with pytest.raises(CorpusError, match=reason):
        load_corpus(tmp_path / "text.txt", None, 256)


def test_the_validation_text_is_held_out(tmp_path):
    (tmp_path / "text.txt").write_text("ab" * 1350 + "b" * 300)
    corpus = load_corpus(tmp_path / "text.txt", None, 256)
    assert (corpus.training.tolist(), corpus.validation.tolist()) == ([1, 2] * 1350, [2] * 300)


@pytest.mark.parametrize("matrices", ["q8_0", "f16", "f32"])
@torch.no_grad()
def test_the_engine_runs_each_export_as_pytorch_does(tmp_path, matrices):
    torch.manual_seed(0)
    network = Transformer(Shape(vocabulary=4, width=64, layers=2, heads=2, hidden=96))
    for weights in network.blk.parameters():
        weights.normal_(std=0.15 if weights.dim() == 2 else 1)
    write_gguf(tmp_path / "m.gguf", network, Characters(["\n", " ", "ж", "😀"]), matrices)
    restored, _ = read_gguf(tmp_path / "m.gguf")
    tokens = torch.tensor([[2, 1, 3, 0] * 10])
    logits = in_engine(tmp_path / "m.gguf", '[...engine.logits("ж 😀\\n".repeat(10))]')
    expected = restored(tokens)[0, -1, : -len(CONTROL_TOKENS)]
    assert logits == pytest.approx(expected.tolist(), abs=1e-3)
    assert logits == pytest.approx(network(tokens)[0, -1].tolist(), abs=0.05)


def test_an_export_states_its_quantization_version(tmp_path):
    network = Transformer(Shape(vocabulary=2, width=32, layers=1, heads=1, hidden=32))
    write_gguf(tmp_path / "m.gguf", network, Characters(["\n", "a"]))
    field = gguf.GGUFReader(tmp_path / "m.gguf").fields["general.quantization_version"]
    # What llama-quantize writes for today's layout of Q8_0 blocks.
    assert (field.types, field.contents()) == ([gguf.GGUFValueType.UINT32], 2)


def test_a_greek_text_trains_resumes_and_runs_in_the_engine(tmp_path):
    corpus = tmp_path / "ιστορίες μου.txt"
    corpus.write_bytes(GREEK.replace("\n", "\r\n").encode("utf-16"))
    with start_trainer(corpus, 0.2) as first:
        assert any("validation" in line for line in first.stdout)
        first.send_signal(signal.SIGINT)
        assert "same command again to resume" in first.stdout.read()

    output = start_trainer(corpus, 0.2).communicate()[0]
    assert "Resuming at" in output
    model = tmp_path / "trained/ιστορίες μου.gguf"
    assert sorted(path.suffix for path in model.parent.iterdir()) == [".gguf", ".png"]
    assert set(in_engine(model, "engine.vocabulary")) == set(GREEK)
    # Its first guesses would be even ones: log2 of the vocabulary's size, over 5 bits.
    assert float(output.split("Best validation loss: ")[1].split()[0]) < 4
    assert "exists" in start_trainer(corpus, 0.2).communicate()[0]
