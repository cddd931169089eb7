"""The systems and tables of experiments/tables.jsonnet, with those that the user names added."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from korcoref.core import configs
from korcoref.core.errors import InputError, require_choice
from korcoref.predict.loading import find_function, model_names
from korcoref.systems.registry import find_registered

TABLES_FILE = Path("experiments", "tables.jsonnet")
Definition = dict[str, Any]


def takes_further_rows(table: Definition) -> bool:
    return (table["setting"], table["split"]) == ("text", "test") and not table.get("by_share")


class Definitions:
    def __init__(self, variables: dict[str, str]) -> None:
        # The working folder's configs if it has them, so that a user's edits count.
        root = Path() if TABLES_FILE.is_file() else configs.bundled_root()
        found = configs.evaluate(root / TABLES_FILE, variables)
        self.default_tables: list[str] = found["default_tables"]
        self.tables: dict[str, Definition] = found["tables"]
        self.systems: dict[str, Definition] = {
            name: system | ({"config": root / system["config"]} if "config" in system else {})
            for name, system in found["systems"].items()
        }

    def system(self, row: Definition) -> Definition:
        """A row may name a ready model or a registered system that the file does not define."""
        name = row["system"]
        return dict(row.get("definition") or self.systems.get(name) or self._define(name))

    def names(self) -> set[str]:
        rows = (row for table in self.tables.values() for row in table["rows"])
        return {*self.systems, *(row["system"] for row in rows)}

    def choose(self, names: Sequence[str] | None, entries: Sequence[str], adds: bool) -> list[str]:
        """The tables to make. An entry of `--systems` that none of them has becomes a new row."""
        names = names or self.default_tables
        for name in names:
            require_choice("a table", name, self.tables)
        listed = {row["system"] for name in names for row in self.tables[name]["rows"]}
        rows = [self._row(entry) for entry in dict.fromkeys(entries) if entry not in listed]
        for row in rows:
            if row["system"] in listed:
                raise InputError(f"two rows are named {row['system']!r}; give one as NAME=PATH")
            listed.add(row["system"])
        hosts = [name for name in names if takes_further_rows(self.tables[name])]
        if (rows or adds) and not hosts:
            hosts = [name for name, table in self.tables.items() if takes_further_rows(table)][:1]
        for name in hosts:
            self.tables[name]["rows"] += rows
        return list(dict.fromkeys([*names, *hosts]))

    def _row(self, entry: str) -> Definition:
        name, target = split_entry(entry)
        if name != entry and name in self.systems:
            raise InputError(f"--systems has {entry!r}, but {name!r} is taken; use NAME={target}")
        return {"system": name, "definition": self._define(target)}

    def _define(self, target: str) -> Definition:
        if target.endswith(".jsonnet"):
            return {"config": Path(target), "main": True}
        if target in self.systems and target not in model_names():
            return self.systems[target]
        if isinstance(find_registered(target), type):
            paths = (Path(folder, f"{target}.jsonnet") for folder in ("", *configs.FOLDERS))
            if path := next(filter(Path.is_file, paths), None):
                return {"config": path, "main": True}
            raise InputError(f"{target!r} is a network; give its config, as {target}=FILE.jsonnet")
        try:
            find_function(target)
        except InputError as error:
            raise InputError(f"{error}; or use a row's name: {', '.join(self.systems)}") from None
        return {"model": target}


def split_entry(entry: str) -> tuple[str, str]:
    """The name of an entry of `--systems`, and what it stands for."""
    name, _, target = entry.partition("=")
    if name and target and not Path(entry).exists():
        return name, target
    return Path(entry).stem if entry.endswith(".jsonnet") else entry, entry
