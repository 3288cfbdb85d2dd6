"""The order in which the report shows its tables."""

SECTIONS = {
    "The keys, by the full reader": [
        "full_step_verdicts",
        "full_item_classes",
        "full_wrong_steps",
        "findings",
    ],
    "Acting on the audit": ["corrections", "review", "safe_shots"],
    "The keys, by the conservative reader": ["step_verdicts", "item_classes", "wrong_steps"],
    "What changed between the readers": ["class_changes", "accusation_changes"],
    "Beside the labels": ["full_label_classes", "label_classes", "revised_items"],
    "Answer forms and graders": ["answer_forms", "harness_readings"],
    "Faulty keys in prompts": ["full_shot_exposure", "full_faulty_shots", "shot_exposure", "faulty_shots"],
}
