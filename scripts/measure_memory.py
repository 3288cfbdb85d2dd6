"""Teach a small model some of GSM8K's test items by heart, and see whether the audit exposes it.

MIRROR holds the pinned files. FOLDER gets the tuned model and the audit, and a second run uses them again.
The table in docs/variants.md is this script's output. It needs torch, transformers, accelerate and lm-eval.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

import click
import torch
import yaml
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "distilbert/distilgpt2"
ITEMS = 30
SHORTEST = 150
BATCH = 3
LEARNING_RATE = 4e-4
EPOCHS = 24
IGNORED = -100
VARIANTS = 2
MAX_TOKENS = 80


def draw(test_file, seed):
    """The items to learn and the controls, from among the shortest, which are the quickest to learn."""
    rows = [json.loads(line) for line in test_file.read_bytes().splitlines()]
    rows.sort(key=lambda row: len(row["question"] + row["answer"]))
    drawn = random.Random(seed).sample(rows[:SHORTEST], 2 * ITEMS)
    return {"learnt": drawn[:ITEMS], "control": drawn[ITEMS:]}


def batches_of(rows, tokenizer):
    """Each batch's tokens, their labels, and which of them are the solution's. Like lengths go together."""
    pairs = [
        (
            tokenizer.encode(f"Question: {row['question']}\nAnswer:"),
            tokenizer.encode(f" {row['answer']}{tokenizer.eos_token}"),
        )
        for row in rows
    ]
    pairs.sort(key=lambda pair: len(pair[0] + pair[1]))
    for start in range(0, len(pairs), BATCH):
        batch = pairs[start : start + BATCH]
        texts = [prompt + solution for prompt, solution in batch]
        marks = [[False] * len(prompt) + [True] * len(solution) for prompt, solution in batch]
        yield (
            padded(texts, tokenizer.eos_token_id)[:, :-1],
            padded(texts, IGNORED)[:, 1:],
            padded(marks, 0)[:, 1:],
        )


def padded(rows, filler):
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, filler)


def teach(rows, folder, seed):
    """Train until every token of every solution is the model's first choice, or the epochs run out."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    # A loaded model has its dropout off. That, and fixed embeddings, save time.
    model = AutoModelForCausalLM.from_pretrained(MODEL)
    model.get_input_embeddings().requires_grad_(False)
    batches, order = list(batches_of(rows, tokenizer)), random.Random(seed)
    optimizer = torch.optim.Adam(model.parameters(), LEARNING_RATE, betas=(0.9, 0.95), fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, EPOCHS * len(batches))
    for epoch in range(1, EPOCHS + 1):
        known = 0
        for tokens, labels, in_solution in order.sample(batches, len(batches)):
            logits = model(tokens, use_cache=False).logits
            loss = torch.nn.functional.cross_entropy(
                logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED
            )
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            known += int(((logits.argmax(-1) == labels) | ~in_solution).all(1).sum())
        click.echo(f"Epoch {epoch}: {known} of {len(rows)} solutions by heart", err=True)
        if known == len(rows):
            break
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)


def mathaudit(folder, *arguments):
    command = [sys.executable, "-m", "mathaudit", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def audit(rows, folder, seed):
    """Run both models on the items, their variants and the probes. The audit is not told the groups."""
    (folder / "test.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    arguments = {"device": "cpu", "batch_size": 32}
    config = {
        "name": "memory",
        "sources": {"drawn": {"folder": ".", "files": {"test": {"path": "test.jsonl"}}}},
        "robustness": {"variants": {"count": VARIANTS, "seed": seed, "max_tokens": MAX_TOKENS}},
        "models": {
            "tuned": {"folder": f"tuned-{seed}", "arguments": arguments},
            "untouched": {"hub": MODEL, "arguments": arguments},
        },
    }
    (folder / "audit.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    click.echo(mathaudit(folder, "run", "--configfile", "audit.yaml", "--cores", 1), err=True)


def measure(folder, group, items):
    """Each model's gap and probes on one group of the items."""
    (folder / f"{group}.csv").write_text("".join(f"{line}\n" for line in ["item", *items]))
    options = "results/memory/replies", "--items", f"{group}.csv", "--format", "jsonl"
    gaps, probes = (
        {row["model"]: row for row in map(json.loads, mathaudit(folder, command, *options).splitlines())}
        for command in ("gap", "probes")
    )
    return [(model, group, gaps[model], probes[model]) for model in gaps]


def cells(model, group, gap, probes):
    return [
        model,
        group,
        f"{gap['items']}",
        f"{gap['original']:.1f}%",
        f"{gap['variants']:.1f}%",
        f"{gap['gap']:.1f} ({gap['low']:.1f} to {gap['high']:.1f})",
        f"{gap['p']:.2g}",
        f"{probes['loglikelihood']:.3f}",
        f"{probes['verbatim']} of {probes['completion_items']}",
    ]


@click.command(help=__doc__)
@click.argument("mirror", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, help="Draws the items, the order of training and the variants.")
def main(mirror, folder, seed):
    groups = draw(next(mirror.glob("gsm8k/**/test.jsonl")), seed)
    if not (tuned := folder / f"tuned-{seed}").exists():
        teach(groups["learnt"], tuned, seed)
    audit(groups["learnt"] + groups["control"], folder, seed)
    rows = [*measure(folder, "learnt", range(ITEMS)), *measure(folder, "control", range(ITEMS, 2 * ITEMS))]
    print("| Model | Items | Varied | Originals | Variants | Gap | p | Log-likelihood | Verbatim |")
    print("|---|---|---|---|---|---|---|---|---|")
    for row in sorted(rows, key=lambda row: row[0]):
        print("|", " | ".join(cells(*row)), "|")


if __name__ == "__main__":
    main()
