import pytest

from mathaudit.bundle import CONFIGS
from mathaudit.config.loading import config_path, read_config
from mathaudit.errors import BadInput

DOUBLING = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"name: a\ntitle: b: c\n", "line 2: mapping values"),
        (b"keys:\n\tshards: 2\n", "line 2: holds a tab"),
        (b"name: a\n\nname: b\n", "line 3: the key `name` is given twice"),
        (b"name: a\ntitle: \x00\n", "line 2: holds a control character"),
        (b"title: 2024-13-45\n", "put it in quotes"),
        ("name: a".encode("utf-16"), "not UTF-8"),
        (b"# nothing\n", "is empty"),
        (b"- a\n", "is not a config"),
        (b"a: " + b"[" * 5000, "over the limit"),
        (b"a: &a [*a]", "over the limit"),
        (DOUBLING.encode(), "over the limit"),
    ],
    ids=range(11),
)
def test_a_broken_config_is_one_message(tmp_path, content, message):
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(BadInput, match=rf"a\.yaml.*{message}"):
        read_config(tmp_path / "a.yaml")


@pytest.mark.parametrize("text", ["\ufeffname: a\r\n", '{\n\t"name": "a"\n}'])
def test_configs_as_editors_save_them(tmp_path, text):
    (tmp_path / "a.yaml").write_bytes(text.encode())
    assert read_config(tmp_path / "a.yaml") == {"name": "a"}


def test_names_of_configs():
    assert (config_path(None), config_path("sample")) == (CONFIGS["gsm8k"], CONFIGS["sample"])
    with pytest.raises(BadInput, match="no such config file"):
        config_path("absent.yaml")


def test_a_mistaken_config_gets_advice(tmp_path):
    for name in ("audit.yaml", "rows.csv"):
        (tmp_path / name).write_text("name: a")
    with pytest.raises(BadInput, match=r"nearest is .*audit\.yaml"):
        config_path(str(tmp_path / "audit.yml"))
    with pytest.raises(BadInput, match=r"mathaudit init .*rows\.csv"):
        read_config(tmp_path / "rows.csv")
