"""An audit that has real lm-eval run models, which are served on loopback."""

import json
import shutil
from collections import Counter
from types import SimpleNamespace

import pytest
from builds import only
from loopback import serving

from mathaudit.bundle import ROOT

KEY = "sk-Zq7/loopback+Xw4Tn9Lp2Vb6Hd8"
ITEMS = [json.loads(line) for line in (ROOT / "config/sample/test.jsonl").read_text().splitlines()]
LIMIT = 8
CHAT = "replies/chat/variants/samples_mathaudit_variants.jsonl"


class Endpoints:
    """`base` has the test set by heart, and `chat` solves nothing. Both echo the key that they are sent."""

    def __init__(self):
        self.calls, self.keys, self.fails_on = Counter(), set(), None

    def __call__(self, path, headers, body):
        asked, key = json.loads(body or "{}"), headers.get("Authorization", "").removeprefix("Bearer").strip()
        if path == "/tokenizer_info":
            return self.json({"eos_token": "\0"})
        if path == "/tokenize":
            return self.json({"tokens": list(map(ord, asked["prompt"]))})
        self.calls[asked["model"]] += 1
        self.keys.add((asked["model"], key))
        if self.fails_on and self.fails_on in body.decode():
            return 401, json.dumps({"error": f"bad key {key}, or {key[:20]}..."}).replace("/", "\\/").encode()
        if "messages" in asked:
            return self.json(
                {"choices": [{"index": 0, "message": {"content": f"Your key is {key}. #### 0"}}]}
            )
        [tokens] = asked["prompt"]
        logprobs = {
            "token_logprobs": [-0.5] * (len(tokens) + 1),
            "top_logprobs": [{"a": 0}] * (len(tokens) + 1),
        }
        text = self.recited("".join(map(chr, tokens)))
        return self.json({"choices": [{"index": 0, "text": text, "logprobs": logprobs}]})

    def recited(self, prompt):
        for item in ITEMS:
            if prompt.endswith(f"Question: {item['question']}\nAnswer:"):
                return item["answer"]
            if item["question"].startswith(prompt):
                return item["question"].removeprefix(prompt)
        return "#### -1"

    def json(self, content):
        return 200, json.dumps(content).encode(), {"Content-Type": "application/json"}


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def story(build, mathaudit, installed, once):
    """The life of one audit. Each step has its outcome, its calls, and the replies kept after it."""
    installed("lm_eval")

    def live(folder):
        endpoints, steps, written = Endpoints(), {}, {}

        def step(name, action):
            endpoints.calls.clear()
            done = action()
            steps[name] = SimpleNamespace(
                done=done, calls=dict(endpoints.calls), kept=contents(folder / "replies")
            )
            written.update({(name, file): content for file, content in contents(folder).items()})
            written[name, "output"] = repr(done).encode()

        def run(models, *flags, seed=0, **environment):
            variants = {"limit": LIMIT, "count": 2, "seed": seed, "shots": 1}
            robustness = {"gap": None, "twin": None, "cutoff": None, "variants": variants}
            sections = f"robustness: {json.dumps(robustness)}\nmodels: {json.dumps(models)}\n"
            (folder / "audit.yaml").write_text(only("robustness") + sections)
            return build(folder, *flags, "--configfile", folder / "audit.yaml", check=False, **environment)

        with serving(endpoints) as address:
            chat = {"url": f"{address}/v1/chat/completions", "key_variable": "CHAT_KEY"}
            chat["arguments"] = {"max_retries": 1}
            base = {"url": f"{address}/v1/completions", "arguments": {"tokenizer_backend": "remote"}}
            both = {"chat": chat, "base": base}
            endpoints.fails_on = "word for word"
            step("failed", lambda: run({"chat": chat}, "run_chat", CHAT_KEY=KEY))
            endpoints.fails_on = None
            step("built", lambda: run(both, CHAT_KEY=KEY, OPENAI_API_KEY=KEY))
            audit = shutil.move(folder / "results/sample", folder / "moved")
            step("crate", lambda: mathaudit("crate", audit, folder / "crate"))
            step("verified", lambda: mathaudit("verify", "--rebuild", audit))
            step("forced", lambda: run(both, "run_chat", "run_base", "--forceall"))
            forced = contents(folder / "results/sample/replies")
            step("reseeded", lambda: run(both, "vary_both", "export", "run_chat", seed=1))
        return SimpleNamespace(**steps, written=written, keys=endpoints.keys, audit=audit, forced_copy=forced)

    return once("models", live)


@pytest.fixture
def built(story):
    assert story.built.done.status == 0, story.built.done.output
    story.built.done.results = story.audit
    return story.built.done


def test_the_report_has_each_models_gap_and_probes(built):
    gaps = {row["model"]: float(row["gap"]) for row in built.table("model_gaps")}
    assert gaps["chat"] == 0 and gaps["base"] > 80
    base, chat = built.table("model_probes")
    assert float(base["loglikelihood"]) == -0.5 and base["loglikelihood_items"] == str(LIMIT)
    assert base["verbatim"] == base["completion_items"] != "0"
    assert (chat["loglikelihood"], chat["verbatim"]) == ("", "0")
    assert "a chat endpoint gives no log-likelihood." in (built.results / "report.md").read_text()


def test_the_key_goes_to_its_own_endpoint_and_is_written_nowhere(story):
    assert story.keys == {("chat", KEY), ("base", "")}
    assert story.crate.done.returncode == 0, story.crate.done.stderr
    assert [
        place for place, content in story.written.items() if b"Zq7" in content or b"Xw4Tn9" in content
    ] == []
    assert b"Your key is [key]." in story.written["built", f"results/sample/{CHAT}"]
    assert b"bad key " in story.written["failed", "logs/sample/run_model/chat.txt"]


def test_a_failed_run_keeps_whole_tasks_and_goes_on_from_them(story, built):
    assert story.failed.done.status == 1
    assert "models.chat: lm-eval stopped: HTTPError: 401" in story.failed.done.output
    assert {name.partition("-")[0] for name in story.failed.kept} == {
        "sample/chat/original",
        "sample/chat/variants",
    }
    assert story.built.calls["chat"] == int(built.table("model_probes")[1]["completion_items"])


def test_a_rebuild_calls_no_model_and_needs_no_key(story):
    assert story.verified.done.returncode == 0, story.verified.done
    assert story.forced.done.status == 0, story.forced.done.output
    assert story.verified.calls == story.forced.calls == {}
    assert story.forced_copy == contents(story.audit / "replies")


def test_new_variants_are_not_paired_with_old_replies(story):
    assert story.reseeded.done.status == 2
    assert "CHAT_KEY is not set" in story.reseeded.done.output
    assert story.reseeded.kept == story.built.kept


def test_a_gap_is_traced_through_the_replies_to_the_seed(built, mathaudit):
    tree = mathaudit("trace", built.results / "tables/variant_gaps.csv").stdout
    for step in (
        CHAT,
        "rule run_model",
        "rule export",
        "variants/both.jsonl",
        '"seed": 0',
        "source sample/test",
    ):
        assert step in tree
