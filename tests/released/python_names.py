"""Prints the public names of the installed Python package, as JSON."""

import dataclasses
import inspect
import json
import typing

import tokenstep


def with_parameters(name, member):
    if not inspect.isfunction(member):
        return [name]
    return [
        f"{name}({i if each.kind == each.POSITIONAL_OR_KEYWORD else '*'}: {each.name}"
        + ("" if each.default is each.empty else f"={each.default!r}")
        + ")"
        for i, each in enumerate(inspect.signature(member).parameters.values())
    ]


engine, widget = tokenstep.load(), tokenstep.show()
results = filter(dataclasses.is_dataclass, vars(tokenstep.results).values())
arrays = [engine.step("a", "top-p"), engine.tokenize("a"), engine.attention("a")]
names = {
    "pythonModule": [
        each for name in tokenstep.__all__ for each in with_parameters(name, vars(tokenstep)[name])
    ],
    "pythonEngine": [
        each
        for name in dir(engine)
        if not name.startswith("_")
        for each in with_parameters(name, getattr(tokenstep.Engine, name, None))
    ],
    "pythonResults": [
        f"{result.__name__}.{field.name}"
        for result in results
        for field in dataclasses.fields(result)
    ],
    "pythonArrays": [
        f"{type(result).__name__}.{name}: {value.ndim} axes of {value.dtype}"
        for result in arrays
        for name, value in vars(result).items()
        if hasattr(value, "dtype")
    ],
    "pythonParams": list(typing.get_type_hints(tokenstep.Params)),
    "pythonSettings": list(typing.get_type_hints(tokenstep.Settings)),
    "pythonWidget": [name for name in widget.trait_names() if not name.startswith("_")],
    "pythonModels": [path.name for path in tokenstep.MODELS.iterdir()],
}
print(json.dumps(names))
