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

from trainer.__main__ import main
from trainer.corpus import CorpusError, load_corpus, read_text
from trainer.export import write_gguf
from trainer.network import Shape, Transformer
from trainer.restore import read_gguf
from trainer.training import Training, bits_per_token
from trainer.vocabulary import CONTROL_TOKENS, END_TOKEN, Characters, Subwords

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


def run_trainer(monkeypatch, corpus, *options):
    """In this process, since PyTorch takes seconds to start."""
    small = ["--minutes", "0.002", "--width", "32", "--layers", "1"]
    output = ["--output", str(corpus.with_suffix(".gguf"))]
    monkeypatch.setattr(sys, "argv", ["trainer", str(corpus), *small, *output, *options])
    monkeypatch.setattr("trainer.training.VALIDATIONS", 1)
    main()


def test_subwords_train_and_the_engine_finds_the_same_ids_and_loss(tmp_path, monkeypatch):
    stories = GREEK.replace("ποτάμι.\n", "ποτάμι.\n\n").strip()
    text = tmp_path / "stories.txt"
    text.write_text(stories, encoding="utf-8")
    run_trainer(monkeypatch, text, "--subwords", "300", "--validation", str(text))
    model = text.with_suffix(".gguf")
    corpus = load_corpus(text, text, 256, 300)
    network, tokens = read_gguf(model)
    assert (len(tokens), tokens[-1]) == (300, END_TOKEN)

    odd = f"  Το γατάκι's 🐑\t12 {END_TOKEN} 你好\n"
    ids, ends = in_engine(model, f"[[...engine.encode({json.dumps(odd)})], engine.subwords.endIds]")
    assert (ids, ends) == (corpus.vocabulary.tokenizer.encode(odd).ids, [299])

    command = ["node", ROOT / "tools/eval.ts", ROOT / "dist/tokenstep.mjs", model, text]
    words = subprocess.check_output(command, text=True).split()
    scored = corpus.validation[1 : (len(corpus.validation) - 1) // 256 * 256 + 1].tolist()
    # A token of this alphabet has a symbol for each byte, and these ones go on with a character.
    inside = {chr(code) for code in [*range(0xA1, 0xC0), *range(0x122, 0x144)]}
    spelled = "".join("\n\n" if each == 299 else tokens[each] for each in scored)
    characters = sum(symbol not in inside for symbol in spelled)
    assert int(words[-2]) == len(scored)
    assert int(words[-5]) == pytest.approx(characters, abs=1)
    bits = bits_per_token(network, corpus.validation) * len(scored) / characters
    assert float(words[0]) == pytest.approx(bits, rel=0.002)


def test_an_end_token_takes_the_place_of_each_blank_line():
    vocabulary = Subwords.learn("ab", 257)
    spelled = [vocabulary.tokens[each] for each in vocabulary.encode("\na\nb\n \n\nc\n")]
    assert spelled == ["a", "Ċ", "b", END_TOKEN, "c", END_TOKEN]


def test_a_text_with_few_pairs_gets_fewer_subwords_than_were_asked_for():
    assert Subwords.learn("ab " * 50, 2048).tokens[256:] == ["ab", "Ġab", END_TOKEN]


@pytest.mark.parametrize("text", ["Hello.", " \n" * 2000, "a" * 4096, "the cat " * 400])
def test_a_text_of_too_few_subwords_is_refused(tmp_path, text):
    (tmp_path / "text.txt").write_text(text)
    with pytest.raises(CorpusError, match="too short"):
        load_corpus(tmp_path / "text.txt", None, 256, 2048)


@pytest.mark.parametrize("size", ["0", "256", "65537"])
def test_a_vocabulary_out_of_range_is_refused(tmp_path, monkeypatch, capsys, size):
    with pytest.raises(SystemExit):
        run_trainer(monkeypatch, tmp_path / "text.txt", "--subwords", size)
    assert "--subwords must be from 257" in capsys.readouterr().err


def test_a_checkpoint_of_an_earlier_trainer_is_refused_and_kept(tmp_path, monkeypatch):
    text, checkpoint = tmp_path / "text.txt", tmp_path / "text.checkpoint.pt"
    text.write_text(RUSSIAN, encoding="utf-8")
    corpus = load_corpus(text, None, 256)
    network = Transformer(Shape(len(corpus.vocabulary.tokens), 32, 1, 1, 96, 256))
    Training(network, corpus, checkpoint).save()
    state = torch.load(checkpoint)
    earlier = {
        "identity": f"{corpus.digest()} {network.shape}",
        "optimizers": state["optimizers"][:2],
    }
    torch.save(state | earlier, checkpoint)
    with pytest.raises(SystemExit, match="version of the trainer"):
        run_trainer(monkeypatch, text)
    assert checkpoint.exists()
