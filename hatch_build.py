"""Compiles the starter base when the package is built, so that the first run answers at once."""

import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileStarter(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        sys.path.insert(0, str(Path(self.root) / "src"))
        from byname.kb.opening import compile_starter

        compile_starter()
