"""The built-in scenes."""

from importlib import resources

from bot.formats.scene_file import read_scene_text
from bot.rules.model.scene import Scene
from bot.rules.words import pick


def sample_names() -> list[str]:
    return ["mill", "crypt", "ford", "barrow", "quarry"]


def load_sample(name: str) -> Scene:
    name = pick(name, {name: name for name in sample_names()}, "sample")
    file = resources.files("bot.formats") / "scenes" / f"{name}.toml"
    return read_scene_text(file.read_text(encoding="utf-8")).scene
