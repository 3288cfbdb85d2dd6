"""The order in which the report shows its tables."""

SECTIONS = {
    "The keys' arithmetic": ["step_verdicts", "item_classes", "wrong_steps"],
    "Beside the labels": ["label_classes", "revised_items"],
    "Answer forms and graders": ["answer_forms", "harness_readings"],
    "Faulty keys in prompts": ["shot_exposure", "faulty_shots"],
}
