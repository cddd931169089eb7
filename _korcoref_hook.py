"""Lets AllenNLP 2.10.1 run on current libraries. `korcoref-allennlp.pth` imports this at start-up.

Some of AllenNLP breaks before it loads plugins, so a plugin cannot mend it. Every Python program
in the environment loads this file: it imports nothing new until AllenNLP itself is imported.
"""

import sys


class AllenNlpFinder:
    @staticmethod
    def find_spec(name: str, path: "list[str] | None" = None, target: object = None) -> object:
        if not name.startswith("allennlp."):
            return None
        from korcoref.integrations.allennlp_edits import find_mended

        return find_mended(name, path)


sys.meta_path.insert(0, AllenNlpFinder)  # type: ignore[arg-type]
