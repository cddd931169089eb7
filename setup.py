"""Metadata is in pyproject.toml. This adds the two things that it cannot declare."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HOOK = "korcoref-allennlp.pth"


class BuildWithHookAndConfigs(build_py):
    def run(self) -> None:
        super().run()
        # `data_files` would lose the hook in an editable install.
        if self.editable_mode:
            self._copy(Path(HOOK), Path(self.get_finalized_command("install").install_lib))
            return
        self._copy(Path(HOOK), Path(self.build_lib))
        for folder in ("experiments", "baselines"):
            for config in Path(folder).rglob("*sonnet"):
                self._copy(config, Path(self.build_lib, "korcoref", "bundled"))

    @staticmethod
    def _copy(path: Path, root: Path) -> None:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, root / path)


setup(cmdclass={"build_py": BuildWithHookAndConfigs})
