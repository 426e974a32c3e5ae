import pytest

from simkit.data.changes import apply_changes
from simkit.schema.changes import parse_changes
from tests.support import changed_data, shipped


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes files by name, and gives the changes that they ask for, as `--set` would."""
    monkeypatch.chdir(tmp_path)

    def changes(files, game="nefertiti", blank=None):
        files = files if isinstance(files, dict) else {"cards.csv": files}
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        loaded = shipped(game)
        changes.dataset, found = changed_data(
            loaded, (), dict.fromkeys(name.split("/")[0] for name in files), blank
        )
        typed = [str(change) for change in found]
        assert apply_changes(loaded.dataset, parse_changes(typed)) == changes.dataset
        return typed

    return changes
