"""The widget's Python side, with no page. tests/browser/jupyter.test.js has both sides."""

import json
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest
from ipywidgets.embed import dependency_state

import tokenstep
from tokenstep._settings import attribute_of

RECORD_FILE = Path(__file__).parent.parent / "fixtures/run-v1.json"
RECORD = RECORD_FILE.read_text()


def test_what_is_set_can_be_read_at_once():
    widget = tokenstep.show(prompt="Once", mode="top-k", top_k=3, seed=2**64 - 1)
    assert (widget.text, widget.record) == ("Once", None)
    widget.settings["k"] = 5
    widget.settings |= {"temperature": 2}
    widget.rows = 6
    widget.text = "Twice"
    assert widget.settings == {
        **{"prompt": "Twice", "mode": "top-k", "k": 5},
        **{"seed": 2**64 - 1, "temperature": 2, "rows": 6},
    }
    widget.record = json.loads(RECORD)
    assert widget.prompt == json.loads(RECORD)["prompt"]
    assert json.loads(widget.record) == json.loads(RECORD)


def test_a_panels_settings_go_as_texts_and_come_back_in_a_record():
    assert (attribute_of("beam_width", 8), attribute_of("length_penalty", 0.5)) == ("8", "0.5")
    widget = tokenstep.show(beam_width=8)
    options = {"beamWidth": "5", "lengthPenalty": "0.5", "beamLength": "many"}
    widget.record = json.loads(RECORD) | {"options": options}
    assert (widget.beam_width, widget.length_penalty, widget.beam_length) == (5, 0.5, "many")


def test_a_record_opens_from_its_file():
    assert tokenstep.show(record=RECORD_FILE).record == RECORD


def test_the_settings_of_a_released_record_draw_its_tokens_again():
    record = json.loads((RECORD_FILE.parent / "release-7f2ae6b/dry-llama-cpp.json").read_text())
    engine, prompt = tokenstep.load(), record["prompt"]
    for segment in record["main"]["segments"]:
        record["main"]["setup"] = segment["setup"]
        settings = dict(tokenstep.show(record=record).settings, prompt=prompt)
        text = "".join(segment["tokens"])
        assert engine.generate(**settings, count=len(text)).text == text
        prompt += text


def test_a_setting_that_the_mode_ignores_is_named():
    with pytest.warns(UserWarning, match='mode "top-p" ignores k'):
        tokenstep.show(k=3)


def test_a_report_from_before_a_change_does_not_undo_it():
    widget = tokenstep.show()
    widget.text = "Mine"
    widget.set_state({"_report": {"serial": 1, "text": "Stale", "record": RECORD}})
    assert widget.text == "Mine"
    widget.set_state({"_report": {"serial": 2, "text": "Mine, and more", "record": RECORD}})
    assert widget.text == "Mine, and more"


def test_ten_widgets_hold_little_more_than_one():
    def size(count):
        widgets = [tokenstep.show(seed=seed) for seed in range(count)]
        return len(json.dumps(dependency_state(widgets)))

    assert size(1) > 2_000_000
    assert size(10) < size(1) + 50_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"p": 7}, "topP (p) must be from 0 to 1; got 7."),
        ({"p": 0.5, "top_p": 0.6}, "are one setting"),
        ({"mode": "nucleus"}, "mode must be one of"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"temprature": 1}, 'Did you mean "temperature"?'),
        ({"prompt": 5}, "prompt must be a string; got 5."),
        ({"tokens": ["a"]}, "tokens needs logits"),
        ({"logits": "Once"}, "write prompt="),
        ({"logits": [1, 2], "tokens": ["a"]}, "that of logits, 2; got 1"),
        ({"logits": [1, 2], "tokens": [1, 2]}, "Each of tokens must be a string"),
        ({"logits": [1, np.nan]}, "logits[1] must be finite or -Infinity; got NaN"),
        ({"logits": np.zeros((4, 9))}, "Pick a row"),
        ({"record": "{}"}, "not a run record: it lacks 'main'"),
        ({"record": "gone.json"}, "Could not read the record at gone.json"),
        ({"record": "oops"}, "not a run record"),
        ({"model": __file__}, "not a GGUF file"),
        ({"model": tokenstep.load(), "precision": "8-bit"}, "takes no other precision"),
    ],
)
def test_mistakes_are_value_errors(arguments, message):
    with pytest.raises(ValueError) as raised:
        tokenstep.show(**arguments)
    assert message in str(raised.value)


def test_a_file_that_changes_under_its_engine_is_not_shown(tmp_path, monkeypatch):
    monkeypatch.setattr("tokenstep._sending.LARGEST_STORED_MODEL", 0)
    monkeypatch.chdir(tmp_path)
    content = (tokenstep.MODELS / "stories-draft.gguf").read_bytes()
    Path("own.gguf").write_bytes(content)
    engine = tokenstep.load("own.gguf")
    monkeypatch.chdir(tmp_path.parent)
    widget, sent = tokenstep.show(model=engine), []
    widget.send = lambda *reply: sent.append(reply)
    request = {"file": "model.gguf", "start": 5}
    widget._handle_custom_msg(request, [])
    assert sent.pop() == (request, [content[5:]])
    (tmp_path / "own.gguf").write_bytes(content[:-1])
    widget._handle_custom_msg(request, [])
    assert "own.gguf has been moved or changed" in sent.pop()[0]["error"]
    with pytest.raises(ValueError, match="has been moved or changed"):
        tokenstep.show(model=engine)


def test_a_refused_change_changes_nothing():
    widget = tokenstep.show(p=0.5)
    with pytest.raises(ValueError, match="topP"):
        widget.settings.update(k=3, p=7)
    with pytest.raises(ValueError, match="topP"):
        widget.settings |= {"p": 7}
    assert widget.settings == {"p": 0.5}


def test_a_corpus_goes_to_the_page_as_an_address_that_holds_it(tmp_path):
    path, text = tmp_path / "tale.txt", "50% más %25"
    path.write_bytes(text.encode())
    for given in (path, str(path), text):
        assert urlopen(attribute_of("corpus", given)).read().decode() == text
    assert attribute_of("corpus", "spanish") == "spanish"
    with pytest.raises(ValueError, match="Could not read the text"):
        tokenstep.show(corpus=tmp_path / "missing.txt")


def test_the_model_of_words_is_sent_only_to_a_widget_that_names_it():
    words = tokenstep.load(tokenstep.MODELS / "stories-words.gguf")
    record = words.record("Once", "greedy", 0, 2)
    naming = [{"source": "words"}, {"lanes": "k=3; source=words"}, {"beside": "source=words"}]
    for settings in [*naming, {"record": record}]:
        assert tokenstep.show(**settings)._words.content.startswith("globalThis.TokenstepWords")
    assert tokenstep.show(prompt="source=words")._words is None
