"""Downloads a model from Hugging Face, and converts it with llama.cpp's converter.

Usage: get_model.py [--published] NAME FOLDER

With --published it converts nothing, and makes FOLDER/NAME a link to the maker's own files.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

KNOWN = json.loads(Path(__file__).with_name("known.json").read_text(encoding="utf-8"))
WANTED_FILES = ["*.json", "merges.txt", "model.safetensors"]


@dataclass(frozen=True)
class Release:
    title: str
    repository: str
    revision: str
    licence: str
    sha256: str
    """Of the converted file. Run records name a model by it, so it never changes."""
    matrices: str


def release_of(name: str, matrices: str, sha256: str) -> Release:
    about = {key: KNOWN[name][key] for key in ("title", "repository", "revision", "licence")}
    return Release(**about, sha256=sha256, matrices=matrices)


# GPT-2's few huge activations magnify Q8_0's rounding, so its plain name has 16 bits. Sparing only
# the embedding still leaves a probability off by 0.09 on some texts.
RELEASES = {
    "smollm2-135m-instruct": release_of(
        "smollm2-135m-instruct",
        "q8_0",
        "24caaa2892a6cc9875c61d6495f798a2d392a576d0a8d8dd7488db4f7944aefe",
    ),
    "smollm2-135m": release_of(
        "smollm2-135m", "q8_0", "db9d82ef149de128a6373ca7db78f6ffa3887058ed97b08ccff428385845e889"
    ),
    "smollm2-360m-instruct": release_of(
        "smollm2-360m-instruct",
        "q8_0",
        "fee329a6adf84aff84d15d112df628c96e2b81c796c2363fd40dafcf25646efe",
    ),
    "smollm2-360m": release_of(
        "smollm2-360m", "q8_0", "6bad999249456859c98110d3db76959e72696f0acbb5da481652532f29dc8cf0"
    ),
    "gpt2-q8_0": release_of(
        "gpt2", "q8_0", "65d26bd37e9e3e4835d6941428b753692d2047ac6fb084557f07fe863d353ce8"
    ),
    "distilgpt2-q8_0": release_of(
        "distilgpt2", "q8_0", "94448bbec64da4da214873809f3fc240d36caa7486269e54368e8a42778fb44f"
    ),
    "gpt2": release_of(
        "gpt2", "f16", "b12557463d01e1980f64ddb8c4fcbcfacbcf71b2f8162a3a6401405ca0ff872d"
    ),
    "distilgpt2": release_of(
        "distilgpt2", "f16", "7476bb5e2cc7711a6b094e9a63aa14e95534ac7b5becb0feadba60a3558901be"
    ),
}


def download(release: Release) -> Path:
    """Into Hugging Face's own cache, which resumes a cut download."""
    # Imported late, here and below, so that a file that is already there costs no wait.
    from huggingface_hub import snapshot_download

    try:
        snapshot = snapshot_download(
            release.repository,
            revision=release.revision,
            allow_patterns=WANTED_FILES,
            ignore_patterns=["*/*"],
        )
    except OSError as error:
        sys.exit(f"make model: could not download {release.repository}. {error}")
    return Path(snapshot)


def drop_attention_masks(weights: Path) -> None:
    """GPT-2's checkpoints store each layer's causal mask, which the converter rejects."""
    from safetensors.torch import load_file, save_file

    tensors = load_file(weights)
    kept = {name: tensor for name, tensor in tensors.items() if not name.endswith(".attn.bias")}
    if len(kept) < len(tensors):
        weights.unlink()
        save_file(kept, weights)


def convert(checkpoint: Path, title: str, target: Path, matrices: str) -> None:
    converter = Path(sys.executable).with_name("convert_hf_to_gguf.py")
    with tempfile.TemporaryDirectory() as scratch:
        # The converter writes its folder's name into the file.
        folder = Path(scratch) / title
        shutil.copytree(checkpoint, folder, copy_function=lambda a, b: Path(b).symlink_to(a))
        drop_attention_masks(folder / "model.safetensors")
        options = ["--outtype", matrices, "--model-name", title, "--outfile", str(target)]
        done = subprocess.run(
            [sys.executable, converter, folder, *options], capture_output=True, text=True
        )
    if done.returncode != 0:
        sys.exit(f"make model: the converter failed.\n{done.stderr[-2000:]}")


def hash_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def move_aside(file: Path) -> None:
    """Saved runs may need it. It gets its own name if that is free, and otherwise its hash."""
    sha256 = hash_of(file)
    names = [name for name, release in RELEASES.items() if release.sha256 == sha256]
    places = [file.with_stem(stem) for stem in [*names, f"{file.stem}-{sha256[:8]}"]]
    place = next(each for each in places if not each.exists() or hash_of(each) == sha256)
    file.replace(place)
    print(f"{file} held another model, which is now {place}.", file=sys.stderr)


def make(release: Release, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".part")
    checkpoint = download(release)
    print(f"Converting {release.title} to {release.matrices.upper()}.", file=sys.stderr)
    convert(checkpoint, release.title, partial, release.matrices)
    if (made := hash_of(partial)) != release.sha256:
        sys.exit(
            f"make model: {partial} has the hash {made}, not {release.sha256}, so runs made with it"
            " would not replay elsewhere. Delete .toolchain/python, and try again."
        )
    if target.exists():
        move_aside(target)
    partial.replace(target)


def link_published(name: str, folder: Path) -> None:
    if name not in KNOWN:
        sys.exit(f"make model: NAME must be one of {', '.join(KNOWN)}; got {name!r}.")
    link, files = folder / name, KNOWN[name]["files"]
    if not all((link / file).exists() for file in files):
        snapshot = download(RELEASES[name])
        for file, pinned in files.items():
            if hash_of(snapshot / file) != pinned["sha256"]:
                blob = (snapshot / file).resolve()
                sys.exit(f"make model: {file} is damaged. Delete {blob}, and try again.")
        folder.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(snapshot.absolute())
    print(link)


def main(name: str, folder: Path) -> None:
    release = RELEASES.get(name.lower())
    if release is None:
        sys.exit(f"make model: NAME must be one of {', '.join(RELEASES)}; got {name!r}.")
    target = folder / f"{name.lower()}.gguf"
    if not target.exists() or hash_of(target) != release.sha256:
        make(release, target)
    print(f"{release.sha256}  {target}")
    print(
        f"{release.title}: {target.stat().st_size / 1e6:.0f} MB, {release.licence} licence."
        " Its output is not filtered. `make run` now offers it.",
        file=sys.stderr,
    )


if __name__ == "__main__":
    (link_published if sys.argv[1] == "--published" else main)(sys.argv[-2], Path(sys.argv[-1]))
