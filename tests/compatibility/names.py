"""The public Python names as stubs in one text, and griffe's comparison of a source tree with such a text."""

import re
import tempfile
from pathlib import Path

import griffe

PACKAGES = ("assets", "board_renderer", "bot", "cogs")
_HEADING = "# file: "
_Kind = griffe.ParameterKind


class _NamedTuples(griffe.Extension):
    """Gives each its constructor, as griffe does for dataclasses, so that a new or moved field is seen."""

    def on_class_members(self, *, cls, **_):
        if "NamedTuple" in map(str, cls.bases) and "__init__" not in cls.members:
            fields = [field for field in cls.members.values() if field.is_attribute and field.annotation]
            parameters = [("self", None), *((field.name, field.value) for field in fields)]
            signature = (
                griffe.Parameter(n, default=d, kind=_Kind.positional_or_keyword) for n, d in parameters
            )
            cls.set_member("__init__", griffe.Function("__init__", parameters=griffe.Parameters(*signature)))


def load(root):
    loader = griffe.GriffeLoader(
        search_paths=[root], allow_inspection=False, extensions=griffe.load_extensions(_NamedTuples)
    )
    return {name: loader.load(name, try_relative_path=False) for name in PACKAGES if (root / name).is_dir()}


def stubs_of(root):
    return "".join(f"{line}\n" for package in load(root).values() for line in _module(package, root))


def breaks(stubs, root):
    """What a program that was written against the stubs would miss in the source under `root`."""
    with tempfile.TemporaryDirectory() as folder:
        _, *parts = re.split(rf"^{_HEADING}(.*)$", stubs, flags=re.MULTILINE)
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(source, encoding="utf-8")
        released, current = load(Path(folder)), load(root)
    found = []
    for name, package in released.items():
        found += map(_explained, griffe.find_breaking_changes(package, current[name]))
        found += _unseen_by_griffe(package, current[name])
    return sorted(set(filter(None, found)))


def _explained(breakage):
    if breakage.kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
        return None
    changed = breakage.old_value or breakage.new_value
    parameter = f"({changed.name})" if isinstance(changed, griffe.Parameter) else ""
    return f"{breakage.obj.path}{parameter}: {breakage.kind.value}"


def _unseen_by_griffe(old, new):
    for name in old.members.keys() & new.all_members.keys():
        before, after = old.members[name], new.all_members[name]
        try:
            after = after.final_target if after.is_alias else after
        except griffe.AliasResolutionError as error:
            if error.alias.target_path.partition(".")[0] in PACKAGES:
                yield f"{before.path}: Its alias leads nowhere"
            continue
        if new.all_members[name].is_alias:
            # griffe sees that an alias is there, but does not compare what it leads to.
            holders = griffe.Module("before"), griffe.Module("after")
            holders[0].members[name], holders[1].members[name] = before, after
            yield from map(_explained, griffe.find_breaking_changes(*holders))
        if before.is_function and ("async" in before.labels) != ("async" in after.labels):
            yield f"{before.path}: It was changed to or from async"
        yield from _unseen_by_griffe(before, after)


def _module(module, root):
    if isinstance(module.filepath, Path):
        yield _HEADING + module.filepath.relative_to(root).as_posix()
        yield from _members(module, "")
    for _, child in sorted(module.members.items()):
        if not child.is_alias and child.is_module and not child.name.startswith("_"):
            yield from _module(child, root)


def _members(parent, indent):
    for name, member in parent.all_members.items():
        if name == "__all__" or not member.is_public or member.is_module:
            continue
        if member.is_class:
            yield f"{indent}class {name}({', '.join(map(str, member.bases))}):".replace("():", ":")
            yield from list(_members(member, indent + "    ")) or [f"{indent}    ..."]
        elif member.is_function:
            keyword = "async def" if "async" in member.labels else "def"
            yield f"{indent}{keyword} {name}({', '.join(_parameters(list(member.parameters)))}): ..."
        else:
            yield f"{indent}{name} = ..."


def _parameters(parameters):
    kinds = [None, *(parameter.kind for parameter in parameters), None]
    for before, parameter, after in zip(kinds, parameters, kinds[2:], strict=False):
        if parameter.kind is _Kind.keyword_only and before not in (_Kind.keyword_only, _Kind.var_positional):
            yield "*"
        if stars := {_Kind.var_positional: "*", _Kind.var_keyword: "**"}.get(parameter.kind):
            yield stars + parameter.name
        else:
            yield parameter.name if parameter.required else f"{parameter.name}={parameter.default}"
        if parameter.kind is _Kind.positional_only and after is not _Kind.positional_only:
            yield "/"
